"""One model against another: what the last change did, and the tab of those that were tried."""

import streamlit as st

from linreg.analysis import Summary
from linreg.charts.models import COLOURS, overlaid
from linreg.session import models_tried
from linreg.ui import figures, state
from linreg.wording import comparison


def last_change() -> None:
    session = state.session()
    with st.container(key="last-change", horizontal=True, vertical_alignment="center"):
        if before := models_tried.previous(session):
            st.text(comparison.change(before.card, models_tried.present(session).card), width="stretch")
            if models_tried.is_one_step_back(session, before):
                st.button("Undo", key="remedy-undo-model", on_click=session.undo)
            else:
                st.button("Go back", key="remedy-go-back", on_click=models_tried.go_back_to, args=(session, before))


def models(summary: Summary) -> None:
    session = state.session()
    tried = models_tried.last_few(session)
    cards = [each.card for each in tried]
    with st.container(key="models"):
        figures.table(comparison.rows(cards), COLOURS, explained=True)
    with st.container(horizontal=True, vertical_alignment="center"):
        for place, each in enumerate(tried[1:], start=1):
            label = f"Go back to {comparison.name(place)}"
            st.button(
                label, key=f"remedy-model-{id(each.card)}", on_click=models_tried.go_back_to, args=(session, each)
            )
        st.caption(comparison.WITHHELD if tried[1:] else "Change the model, and the earlier ones are listed here.")
    if tried[1:] and (figure := overlaid(summary.analysis, cards)):
        figures.show(figure, "models")
