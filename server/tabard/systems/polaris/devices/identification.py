"""Identifying a device: its kind and state are secret until a player's character handles it.

Until then every action on a device is offered alike. One that does not apply only examines it.
"""

from dataclasses import replace

from tabard.rules import Act, Line, Plan, Play, Refusal, say, word
from tabard.systems.polaris.sheets.devices import Device, DeviceKind


def applies(act: Act, kind: DeviceKind, *, when_set: bool, otherwise: str) -> bool:
    """Tell whether the target is of that kind and in that state.

    If it is not, whoever knows so is refused.
    """
    target, device = act.target, act.target.read(Device)
    if device.kind == kind and device.is_set == when_set:
        return True
    if not (act.by_gm or device.identified or act.world.knows(act.subject.owner, target.secret)):
        return False
    if device.kind != kind:
        raise Refusal("target_unfit", name=target.name)
    raise act.refusal(otherwise, name=target.name)


def with_identification(act: Act, plan: Plan, *, applicable: bool) -> Plan:
    """Return the plan, or an examination with the same preview if it does not apply.

    Either tells the players what the device is.
    """
    who, target, device = act.subject, act.target, act.target.read(Device)

    def resolve(play: Play) -> None:
        if who.owner:
            play.edit(target, identified=True)
        if applicable:
            plan.resolve(play)
            return
        finding = say("device.found", kind=word(f"device.{device.kind}"), state=device.state)
        play.tell(say("device.examined", who=who, target=target), Line(finding, tone="heading"))

    return replace(plan, resolve=resolve)
