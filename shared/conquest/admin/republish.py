"""Republishes pages after a template change, or to remove a headline."""

from functools import partial

from conquest.admin import job_runner
from conquest.admin.job_runner import BatchResult, JobKind, Phase
from conquest.core import clock
from conquest.games.registry import uses_news
from conquest.news import moderation
from conquest.orchestration.lobby_page import refresh_lobby
from conquest.publish import profiles, s3
from conquest.publish.assets import upload_assets
from conquest.publish.static_pages import publish_static_pages
from conquest.store import accounts, steps, wars
from conquest.store.models.site_job import SiteJob
from conquest.store.retry import retry_on_conflict


def republish_site(timeout_seconds: int) -> dict[str, BatchResult]:
    """Continues by queue after `timeout_seconds`. The stream's consumer rewrites the war pages."""
    upload_assets()
    publish_static_pages()
    refresh_lobby()
    job = job_runner.start_job(REPUBLISH_JOB, job_runner.create_job(REPUBLISH_JOB), timeout_seconds)
    return {name: job_runner.summarize_phase(progress) for name, progress in job.phases.items()}


def republish_player(player: str) -> bool:
    """Returns False, and leaves no profile page, if the account does not exist, as can happen after a restore."""
    s3.delete_directory(profiles.get_profile_path(player))
    if account := accounts.find_account(player):
        profiles.publish_profile(account)
    return account is not None


def remove_headline(search_text: str, timeout_seconds: int) -> tuple[str, BatchResult]:
    """Removes the matching headline from today's weather and from the wars that show it. Returns it with the result."""
    headline = moderation.remove_headline(search_text)
    job = job_runner.start_job(HEADLINE_JOB, job_runner.create_job(HEADLINE_JOB, headline), timeout_seconds)
    return headline, job_runner.summarize_job(job)


@retry_on_conflict
def _request_rerender(war_id: str) -> bool:
    war = wars.load_war(war_id)
    wars.save_war(war, war.increment_render_revision())
    return True


@retry_on_conflict
def _remove_war_headline(job: SiteJob, war_id: str) -> bool:
    war, headline = wars.load_war(war_id), job.argument
    if war.progress.step < 0 or not uses_news(war.settings.game) or headline in war.publication.removed_headlines:
        return False
    day_start = clock.get_day_start(clock.to_local_date(job.started_at))
    if war.status != "live" and steps.load_latest_step(war).at < day_start - clock.DAY:
        return False
    wars.save_war(
        war,
        war.with_publication(
            removed_headlines=[*war.publication.removed_headlines, headline]
        ).increment_render_revision(),
    )
    return True


PROFILE_PHASE = Phase(partial(s3.list_directory_page, "/players/"), lambda _, player: republish_player(player))
REPUBLISH_JOB = JobKind(
    "republish",
    {"players": PROFILE_PHASE, "wars": Phase(wars.scan_war_ids, lambda _, war_id: _request_rerender(war_id))},
)
HEADLINE_JOB = JobKind("pull-card", {"wars": Phase(wars.scan_war_ids, _remove_war_headline)})
