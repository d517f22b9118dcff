"""Confirms and removes a player's email address, and sends sign-in codes to it.

An email has a code and no link, because on an iPhone a link opens Safari rather than the Home Screen app.
"""

from collections.abc import Mapping
from email.utils import parseaddr
from typing import Any

from conquest.core import aws, clock
from conquest.core.errors import InvalidRequestError, RequestError
from conquest.core.sanitization import fold_punctuation, sanitize_text
from conquest.players import email_sender, one_time_codes
from conquest.players.accounts import update_account
from conquest.store import accounts
from conquest.store.models.account import Account, CodePurpose, Mailbox
from conquest.store.rate_limits import RateLimit

CLIENT_EMAIL_LIMIT = RateLimit("mails asked for from here", 30, clock.HOUR)
RECIPIENT_EMAIL_LIMIT = RateLimit("mails to that address", 5, clock.HOUR)
CONFIRMATION_EMAIL_LIMIT = RateLimit("confirmation mails in a day", 10, clock.DAY)


def request_confirmation(player: str, raw_address: str, client_address: str) -> Account:
    """Emails a confirmation code. Any previously confirmed address stays in use until the code is entered."""
    address = _validate_and_charge_address(raw_address, client_address)
    CONFIRMATION_EMAIL_LIMIT.consume_quota(player)
    display_code, stored = one_time_codes.generate_code("confirmation")
    # The player's name is omitted, because it would let anyone send their own text to an arbitrary address.
    _send_code(address, "confirmation", "confirm this address", display_code)
    return update_account(
        player,
        lambda account: one_time_codes.set_code(account, "confirmation", stored).copy_with(unconfirmed_address=address),
    )


def confirm_address(player: str, raw_code: str, client_address: str) -> Account:
    digest = one_time_codes.hash_attempted_code(raw_code, client_address)

    def set_mailbox(account: Account) -> Account:
        one_time_codes.require_valid_code(account, digest, "confirmation")
        mailbox = Mailbox(address=account.unconfirmed_address or "")
        owner = accounts.find_by_address(mailbox.address)
        if owner and owner.id != player:
            raise RequestError(
                "address_taken", "Another player has that address. Sign in as them by mail to remove it."
            )
        return _clear_address(account).copy_with(mailbox=mailbox)

    return update_account(player, set_mailbox)


def remove_address(player: str) -> Account:
    return update_account(player, _clear_address)


def send_sign_in_code(raw_address: str, client_address: str) -> None:
    """The response does not reveal whether an account has the address."""
    owner = accounts.find_by_address(_validate_and_charge_address(raw_address, client_address))
    if owner and (address := email_sender.get_deliverable_address(owner)):
        _send_code(address, "mail", f"sign in as {owner.name}", one_time_codes.issue_code(owner.id, "mail"))


def handle_ses_event(event: Mapping[str, Any]) -> None:
    """Suppresses the recipients of an SES complaint or permanent bounce, until they confirm the address again."""
    bounce = event.get("bounce", {})
    recipients = bounce["bouncedRecipients"] if bounce.get("bounceType") == "Permanent" else []
    for recipient in (*recipients, *event.get("complaint", {}).get("complainedRecipients", [])):
        _suppress_address(parseaddr(recipient["emailAddress"])[1])


def _suppress_address(address: str) -> None:
    owner = accounts.find_by_address(address)
    if owner and (mailbox := owner.mailbox):
        stopped = mailbox.copy_with(stopped=True)
        update_account(
            owner.id, lambda account: account.copy_with(mailbox=stopped) if account.mailbox == mailbox else account
        )


def _validate_and_charge_address(raw_text: str, client_address: str) -> str:
    """Charges the email rate limits, and returns the address in the ASCII form that SES accepts."""
    from email_validator import EmailNotValidError, validate_email

    email_sender.require_enabled()
    try:
        validated = validate_email(
            fold_punctuation(sanitize_text(raw_text)),
            check_deliverability=False,
            allow_smtputf8=False,
            allow_display_name=True,
        )
    except EmailNotValidError as error:
        raise InvalidRequestError("bad_address", str(error)) from None
    address = validated.ascii_email or validated.normalized
    CLIENT_EMAIL_LIMIT.consume_quota(client_address)
    RECIPIENT_EMAIL_LIMIT.consume_quota(address.lower())
    return address


def _clear_address(account: Account) -> Account:
    return one_time_codes.remove_codes(account, "confirmation", "mail").copy_with(
        mailbox=None, unconfirmed_address=None
    )


def _send_code(address: str, purpose: CodePurpose, action_text: str, code: str) -> None:
    email_sender.send_email(
        address,
        "Your Conquest code",
        f"{code}\n\n"
        f"Type this code on the Account page of {aws.get_site_origin()} to {action_text}. "
        f"It works once, for {one_time_codes.LIFETIME_SECONDS[purpose] // clock.MINUTE} minutes.\n\n"
        "If you did not ask for it, do nothing, and give it to nobody.\n",
    )
