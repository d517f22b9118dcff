"""Checks that apply to every rules version: secrets against commitments, and orders against receipts."""

from collections.abc import Mapping

from pydantic import JsonValue

from conquest.core.scalar_types import SeatIndex
from conquest.engine.dice import compute_commitment, compute_receipt
from conquest_infra.verification.report import Findings, require


def check_secret(findings: Findings, commitment: str | None, secret: str) -> None:
    require(compute_commitment(bytes.fromhex(secret)) == commitment, "the secret does not match its commitment.")
    require(secret not in findings.secrets, "the secret had been revealed before.")
    findings.secrets.add(secret)


def check_receipts(
    findings: Findings,
    orders: Mapping[SeatIndex, JsonValue],
    salts: Mapping[SeatIndex, str],
    receipts: Mapping[SeatIndex, str],
) -> None:
    for seat in sorted({*orders, *receipts}):
        for name, values in (("orders", orders), ("salt", salts), ("receipt", receipts)):
            require(seat in values, f"seat {seat} reported, but the record has no {name} for it.")
        expected = compute_receipt(bytes.fromhex(salts[seat]), orders[seat])
        require(receipts[seat] == expected, f"the salt and orders of seat {seat} do not match its receipt.")
        findings.receipt_count += 1
