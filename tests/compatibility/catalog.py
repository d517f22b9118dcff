"""Finds every stored type, under labels made only of stored names, so that renaming a class changes none."""

import importlib
import inspect
import pkgutil
from functools import cache
from typing import get_origin

from conquest.games.registry import GAME_NAMES, get_game
from conquest.store.base import Item
from conquest.store.daily import DailyRecordRepository
from conquest.store.models.chat import MessageReport
from conquest.store.models.seat import Submission
from conquest.store.models.war import WarSummary
from conquest.store.news import DocumentRepository

STORAGE_PACKAGES = ("conquest.store", "conquest.news", "conquest.daily")
JSON_STRING_MODELS = {"head reports": Submission, "head summary": WarSummary, "complaint summary": MessageReport}
GAME_PARTS = ("state", "options", "orders", "events")


@cache
def list_module_members():
    names = [
        module.name
        for package in STORAGE_PACKAGES
        for module in pkgutil.iter_modules(importlib.import_module(package).__path__, f"{package}.")
    ]
    return [member for name in names for member in vars(importlib.import_module(name)).values()]


def list_item_classes():
    return {member for member in list_module_members() if inspect.isclass(member) and issubclass(member, Item)}


def get_stored_attributes(item_class):
    return {attribute.attr_name: attribute for attribute in item_class.get_attributes().values()}


def find_news_models():
    """The model in the `body` of each news item, by the last segment of its `pk`."""
    collections = [
        member()
        for member in list_module_members()
        if inspect.isfunction(member)
        and get_origin(member.__annotations__.get("return")) is DocumentRepository
        and not inspect.signature(member).parameters
    ]
    return {collection._pk.rpartition("#")[2]: collection._codec.model for collection in collections}


def find_daily_record_model():
    [model] = {member._codec.model for member in list_module_members() if isinstance(member, DailyRecordRepository)}
    return model


def get_codecs_by_part(game):
    codecs = (game.state_codec, game.options_codec, game.orders_codec, game.events_codec)
    return dict(zip(GAME_PARTS, codecs, strict=True))


def find_game_codecs():
    return {
        f"{name} {part}": codec for name in GAME_NAMES for part, codec in get_codecs_by_part(get_game(name)).items()
    }
