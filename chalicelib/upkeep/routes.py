"""The routes whose work may reach every record of an arena. Each call does a bounded part."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

from msgspec import Meta, structs

from chalicelib.arenas import hosting, removal, views
from chalicelib.arenas.erasure import Erasers
from chalicelib.arenas.host_routes import Fair, Locked, MaxPlayers, OnePlayer, TurnClock
from chalicelib.arenas.views import ArenaDetail, Removed
from chalicelib.arenas.visit import Visit
from chalicelib.errors import Refusal
from chalicelib.http import paging
from chalicelib.http.params import Name, Params
from chalicelib.http.replies import PROGRESS, Reply, Text
from chalicelib.http.routes import Access, Mount, Routes
from chalicelib.upkeep import deletion, export, extension, player_erasure
from chalicelib.upkeep.jobs import Collections, Progress

T = TypeVar("T")


class Changes(Params, frozen=True):
    name: Name | None = None
    turn_clock: TurnClock | None = None
    fair: Fair | None = None
    locked: Locked | None = None
    max_players: MaxPlayers | None = None
    days: Annotated[int, Meta(description="From its creation. It can only grow.")] | None = None


class ArenaToDelete(Params, frozen=True):
    erase: Annotated[bool, Meta(description="Answer 202 until every record is gone.")] = False


class PlayerToRemove(OnePlayer, frozen=True):
    erase: Annotated[bool, Meta(description="Take their name out of every record.")] = False


class PageOfExport(Params, frozen=True):
    cursor: paging.Cursor = None


def routes(
    collections: Collections, erasers: Erasers, removal_steps: Sequence[removal.OnRemoval]
) -> Routes:
    group = Routes("Arenas", mount=Mount.ARENA, statuses=(200, 202), slow=True)

    @group.add("PATCH /settings", Access.HOST)
    def change_settings(visit: Visit, params: Changes) -> Reply[ArenaDetail]:
        """Change the name or the settings; begun games keep theirs. After a 202, call again."""
        changes = {name: to for name, to in structs.asdict(params).items() if to is not None}
        if not changes:
            raise Refusal(f"send at least one of {', '.join(params.__struct_fields__)}")
        days, progress = changes.pop("days", None), Progress(True, 0)
        if days is None:
            hosting.amend(visit, lambda record: record.but(**changes))
        else:
            extension.begin(visit, days, lambda record: record.but(**changes))
            if visit.arena.record and days != visit.arena.record.days:
                progress = extension.go_on(visit, collections)
        return _reply(views.detail(visit.request.root, visit.arena), progress)

    @group.add("DELETE /settings", Access.HOST_EVEN_IF_DELETED)
    def delete_arena(visit: Visit, params: ArenaToDelete) -> Reply[Removed]:
        """Delete the arena, for good. After a 202, call again."""
        if params.erase:
            return _reply(Removed(), deletion.erase(visit, collections))
        deletion.delete(visit, collections)
        return Reply(Removed())

    @group.add("DELETE /players/{name}", Access.HOST, mount=Mount.EVERYWHERE)
    def remove_player(visit: Visit, params: PlayerToRemove) -> Reply[Removed]:
        """Remove a player: their key stops working. After a 202, call again."""
        remove = removal.operation(visit, params.name, removal_steps)
        if params.erase:
            player_erasure.begin(visit, params.name, remove)
            progress = player_erasure.go_on(visit, params.name, collections, erasers)
            return _reply(Removed(), progress)
        if not visit.arena.is_private:
            raise Refusal("a public player can only be erased; send erase=true")
        visit.db.transact(remove)
        visit.refresh()
        return Reply(Removed())

    @group.add("GET /export", Access.HOST, statuses=(200,), media_types=(export.MEDIA_TYPE,))
    def export_arena(visit: Visit, params: PageOfExport) -> Reply[Text]:
        """Get everything in the arena as JSON Lines. Follow `Link`, and join the pages."""
        text, following = export.page(visit, collections, params.cursor)
        link = paging.link_after(visit.request, params, following) if following else {}
        return Reply(Text(text, f"{export.MEDIA_TYPE}; charset=utf-8"), headers=link)

    return group


def _reply(body: T, progress: Progress) -> Reply[T]:
    if progress.is_done:
        return Reply(body)
    headers = {"Retry-After": str(progress.wait), PROGRESS: str(progress.records_done)}
    return Reply(body, 202, headers)
