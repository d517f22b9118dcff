"""Runs at midnight: creates the week's board if it is missing, then the day's weather and daily games."""

from aws_lambda_powertools.utilities.typing import LambdaContext

from conquest.core.logs import with_request_id
from conquest.daily.generation_job import generate_todays_puzzles
from conquest.news.daily_job import run_daily_job


@with_request_id
def handler(_event: object, _context: LambdaContext) -> None:
    run_daily_job()
    generate_todays_puzzles()
