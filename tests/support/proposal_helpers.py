"""Proposes and votes through the real handlers."""


def propose(player, war_id, kind, **fields):
    return player.post_action(war_id, "proposals", kind=kind, **fields)


def vote(player, war_id, proposal_id, agree):
    return player.post_action(war_id, f"proposals/{proposal_id}/vote", agree=agree)


def pass_proposal(stack, war_id, kind, proposer, *voters, **fields):
    open_proposals = propose(proposer, war_id, kind, **fields).assert_ok()["proposals"]
    for voter in voters:
        vote(voter, war_id, open_proposals[-1]["id"], True).assert_ok()
    stack.run_until_idle()
