"""`/ws`: one conversation, from hello to goodbye."""

import asyncio
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect
from websockets.frames import CloseCode

from tabard.engine.batches import Receipt
from tabard.engine.commands import Request
from tabard.live import queries, replays
from tabard.live.faults import as_refusal
from tabard.live.packets import Outlet
from tabard.live.screenings import prepare
from tabard.live.viewers import Viewer, turn_away
from tabard.live.world import World
from tabard.store import seats
from tabard.web import metrics
from tabard.web.outlets import outlet_of
from tabard.web.site import Site, site_of
from tabard_protocol.codec import decode_from_client, salvage_id
from tabard_protocol.messages import (
    PROTOCOL,
    Ack,
    ClientMessage,
    Command,
    Hello,
    Query,
    Refused,
    Replay,
    Screen,
)
from tabard_protocol.refusals import Refusal


async def converse(socket: WebSocket) -> None:
    site = site_of(socket)
    await socket.accept()
    async with outlet_of(socket, site.tuning.buffer) as outlet:
        try:
            with suppress(WebSocketDisconnect):
                await _attend(site, socket, outlet)
        except Refusal as refusal:
            turn_away(outlet, refusal)
        except Exception as error:
            # The fault is ours and may pass, so the close code invites another try.
            turn_away(outlet, as_refusal(error), CloseCode.INTERNAL_ERROR)


async def _attend(site: Site, socket: WebSocket, outlet: Outlet) -> None:
    try:
        async with asyncio.timeout(site.tuning.hello):
            hello = _decode(await _receive(socket))
    except TimeoutError:
        turn_away(outlet, Refusal("hello_expected"), CloseCode.POLICY_VIOLATION)
        return
    if not isinstance(hello, Hello):
        raise Refusal("hello_expected")
    if hello.protocol != PROTOCOL:
        raise Refusal("protocol_unsupported", asked=str(hello.protocol), spoken=PROTOCOL)

    admission = await site.clerk.read(seats.admit, hello.token)
    async with site.worlds.using(admission) as world:
        viewer = Viewer(admission.seat, admission.link, outlet)
        world.room.enter(viewer, hello.since, hello.run)
        try:
            while await viewer.ready():
                frame = await _receive(socket)
                if not outlet.closed:
                    await _handle(site, world, viewer, frame)
        finally:
            world.room.leave(viewer)
            viewer.drop_errands()


async def _receive(socket: WebSocket) -> bytes | None:
    """None for a text frame."""
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("bytes")


def _decode(frame: bytes | None) -> ClientMessage:
    if frame is None:
        raise Refusal("frame_not_binary")
    return decode_from_client(frame)


async def _handle(site: Site, world: World, viewer: Viewer, frame: bytes | None) -> None:
    try:
        message = _decode(frame)
        if isinstance(message, Hello):
            raise Refusal("hello_expected")
        if isinstance(message, Query | Replay):
            viewer.expect_answer()
            slow = isinstance(message, Replay) or queries.reads_past(message)
            # A seat's commands must not wait for it. A spectator's next question may.
            if slow and viewer.seat.role != "spectator":
                viewer.meanwhile(_inform(site, world, viewer, message))
            else:
                await _inform(site, world, viewer, message)
        elif viewer.seat.role == "spectator":
            # Refused here, so that a crowd never queues in front of the players.
            raise Refusal("read_only")
        elif isinstance(message, Command):
            request = Request(viewer.seat, message.id, message.name, message.args)
            viewer.expect_answer()
            world.submit(request, viewer.link, metrics.timed(partial(_answer, viewer, message.id)))
        elif isinstance(message, Screen):
            world.room.screen(viewer, await prepare(site.clerk, world.ledger, viewer.seat, message))
        else:
            world.room.gesture(viewer.seat, message)
    except Exception as error:
        viewer.answer_now(Refused.of(salvage_id(frame or b""), as_refusal(error)))


async def _inform(site: Site, world: World, viewer: Viewer, asked: Query | Replay) -> None:
    try:
        if isinstance(asked, Replay):
            viewer.answer(await replays.replay(site.clerk, world.ledger, viewer.seat, asked))
        else:
            result = await queries.ask(site.clerk, world.ledger, viewer.seat, asked)
            viewer.answer(Ack(id=asked.id, seq=viewer.seq, result=result))
    except Exception as error:
        viewer.answer(Refused.of(asked.id, as_refusal(error)))


def _answer(viewer: Viewer, id: str, answer: Receipt | Refusal) -> None:
    if isinstance(answer, Refusal):
        viewer.answer(Refused.of(id, answer))
    else:
        viewer.answer(Ack(id=id, seq=answer.seq, result=answer.result))
