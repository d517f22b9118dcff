"""`conquest verify`: checks a war's published record."""

from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def verify(
    source: Annotated[str, typer.Argument(metavar="FILE|URL", help="A record, or the address of any page of a war.")],
) -> None:
    """Check a war's dice, receipts and results.

    Exits 0 if the record holds up, and 1 naming the turn and the first mismatch. A file is checked offline.
    """
    from conquest.core.errors import RequestError
    from conquest.engine.narration.text import format_text, join_with_and, to_plain_text
    from conquest_infra.verification.record_loader import read_record
    from conquest_infra.verification.report import MismatchError
    from conquest_infra.verification.verifier import check_record

    try:
        record = read_record(source)
        findings = check_record(record)
    except (MismatchError, RequestError) as error:
        typer.echo(f"Not verified. {error}", err=True)
        raise typer.Exit(1) from None

    summary = format_text(
        "Verified: the set-up and {turns:#turn}{so_far}.\n"
        "  {secrets:#secret} checked against {secrets:its commitment|their commitments}\n"
        "  {receipts:#receipt} checked against salts and orders\n"
        "  {draws:#draw} of dice and wipes made again\n"
        "  {replayed:#turn} played again under the rules, each from where the last left off",
        turns=record.turns_resolved,
        so_far="" if record.ending else " of a war that is still going on",
        secrets=len(findings.secrets),
        receipts=findings.receipt_count,
        draws=findings.draw_count,
        replayed=findings.replayed_turn_count,
    )
    typer.echo(to_plain_text(summary))
    if findings.unsupported_rules_versions:
        versions = to_plain_text(join_with_and(map(str, sorted(findings.unsupported_rules_versions))))
        typer.echo(f"Some or all of it was played under older rules (version {versions}). Its dice were still checked.")
    for caveat in findings.caveats:
        typer.echo(caveat)
