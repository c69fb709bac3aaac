"""The plain values that sessions read from storage and hand upwards. Cogs and screens take them from here."""

from bot.storage.daily import Day
from bot.storage.events import EventPost
from bot.storage.finding.directory import Listing
from bot.storage.records.posted_boards import PostedBoard
from bot.storage.records.results import HeadToHead, PastTable, Rival
from bot.storage.records.standings import ALL_GAMES, PEOPLE, BoardEntry, Order
from bot.storage.servers import HouseRules

__all__ = [
    "ALL_GAMES",
    "PEOPLE",
    "BoardEntry",
    "Day",
    "EventPost",
    "HeadToHead",
    "HouseRules",
    "Listing",
    "Order",
    "PastTable",
    "PostedBoard",
    "Rival",
]
