"""A view's controls as the browser's own form elements, under the app's labels."""

from explorer.figures.safe import Html
from explorer.site.host.elements import Event, button, tag
from explorer.views.layout import Control
from explorer.views.params import ChoiceParam, FlagParam, FloatParam, IntParam


def draw(control: Control) -> Html:
    param = control.param
    event = {"do": "set", "name": param.name, "resets": list(control.resets)}
    if isinstance(param, ChoiceParam) and control.widget != "menu":
        return _buttons(control, param, event) if len(param.options) > 1 else Html("")
    if isinstance(param, FlagParam):
        return switch(param.name, param.label, control.value, tuple(control.resets))
    if isinstance(param, IntParam | FloatParam) and param.least >= param.most:
        return Html("")  # There is nothing to choose.

    id = f"control-{param.name}-{control.widget.replace(' ', '-')}"
    label = tag("label", param.label, for_=id)
    width = f"--width: {control.width:g}rem" if control.width else None
    style = f"control {control.widget.split()[-1]} {'fixed' if control.width else 'stretched'}"
    return tag("div", label, _field(control, id, event), class_=style, style=width)


def switch(name: str, label: str, is_on: bool, resets: tuple[str, ...] = ()) -> Html:
    event = {"do": "set", "name": name, "resets": list(resets)}
    box = tag(
        "input", type="checkbox", role="switch", checked=is_on, event=event, id=f"switch-{name}"
    )
    return tag("label", box, label, class_="switch")


def _field(control: Control, id: str, event: Event) -> Html:
    param = control.param
    text = param.format(control.value)
    if isinstance(param, ChoiceParam):
        options = (
            tag("option", label, value=value, selected=value == control.value)
            for value, label in param.options.items()
        )
        return tag("select", options, id=id, event=event)
    if isinstance(param, IntParam | FloatParam):
        step = param.step if isinstance(param, FloatParam) else 1
        bounds = {"min": param.least, "max": param.most, "step": step}
        if control.widget == "number":
            return tag(
                "input", type="number", value=text, required=True, id=id, event=event, **bounds
            )
        slider = tag("input", type="range", **bounds, value=text, id=id, event=event)
        return slider + tag("output", text, for_=id, aria_hidden="true")
    is_live = control.widget == "live box"
    return tag(
        "input", type="text", value=text, id=id, event=event, autocomplete="off", data_live=is_live
    )


def _buttons(control: Control, param: ChoiceParam, event: Event) -> Html:
    buttons = (
        button(label, {**event, "value": value}, aria_pressed=str(value == control.value).lower())
        for value, label in param.options.items()
    )
    group = tag("div", buttons, class_="segments", role="group", aria_label=param.label)
    return tag("div", tag("span", param.label, aria_hidden="true"), group, class_="control")
