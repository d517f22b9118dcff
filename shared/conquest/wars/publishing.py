"""Publishing a war, and queueing the part of its history that is written in the background."""

from conquest.core import queues
from conquest.core.isolation import Isolator
from conquest.publish.wars import NewStepsCallback, publish_war
from conquest.store.models.war import War
from conquest.wars import weather_and_bonuses


def publish_files(war: War, on_new_steps: NewStepsCallback | None = None) -> None:
    if publish_war(war, weather_and_bonuses.load_news, on_new_steps):
        with Isolator(war.id).isolate("history_queue"):  # The job is already stored, so the sweep queues it later.
            queues.enqueue_history_batch(war.id)
