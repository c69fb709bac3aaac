"""The plain values that sessions read from storage and hand upwards. Cogs and screens take them from here."""

from bot.storage.dailies import Day
from bot.storage.directory import Listing
from bot.storage.events import EventPost
from bot.storage.results import HeadToHead, PastTable, Rival
from bot.storage.servers import HouseRules
from bot.storage.standings import ALL_GAMES, PEOPLE, Entry, Order

__all__ = [
    "ALL_GAMES",
    "PEOPLE",
    "Day",
    "Entry",
    "EventPost",
    "HeadToHead",
    "HouseRules",
    "Listing",
    "Order",
    "PastTable",
    "Rival",
]
