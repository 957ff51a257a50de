"""The one episode loop. The command, the channel node, the environments and notebooks drive it."""

import weakref
from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from v2x_nodes.agents.deciding import Decision
from v2x_nodes.agents.plugin import blaming, typed_allocations, typed_grants
from v2x_nodes.core.errors import BadInput, RunFailed
from v2x_nodes.radio.access.per_slot import Outcomes
from v2x_nodes.radio.channel import Channel, RadioResults
from v2x_nodes.radio.contract import Answer, Observations, Question
from v2x_nodes.scenario.dsrc import NO_DECISIONS
from v2x_nodes.scenario.fields import describe_faults
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.traffic import Event
from v2x_nodes.sim.host import Host
from v2x_nodes.sim.incidents import Incidents
from v2x_nodes.sim.kpis import Kpis, kpis_of
from v2x_nodes.sim.plan import Options, PolicyLike, ScenarioLike, plan_of
from v2x_nodes.sim.record import StepRecord
from v2x_nodes.sim.result import EpisodeLog, Result
from v2x_nodes.sim.stopwatch import Stopwatch
from v2x_nodes.sim.tally import new_tally, step_tally
from v2x_nodes.sim.trace import Trace, Tracing, awaited_vehicles, trace_of
from v2x_nodes.vehicles.awareness import Awareness
from v2x_nodes.vehicles.services.transport import Transport

if TYPE_CHECKING:
    from typing_extensions import Self


class Simulation:
    """One episode, which is stepped by traffic step with `step`, or by decision with `answer`.

    It prints nothing and handles no signal. It closes at its end, at an error, or when a `with`
    block is left. A process can have only one with SUMO open at a time.

    Args:
        scenario: What `load` returns or takes.
        seed: In place of the scenario's.
        episode: Which of the seed's episodes to play, from 0.
        allocator: A name, an `Allocator` or `Scheduler` class, or a factory that is called as such
            a class is. The default is the scenario's.
        allocator_options: Keyword arguments for that class or factory.
        tbs: The same for the block-size policy.
        tbs_options: Its keyword arguments.
        trace: True or a `Trace`, for each step's `packets` and the result's table of that name.
        gui: Whether to open SUMO-GUI.

    Attributes:
        scenario: What runs, with any injections as its events.
        done: Whether it has finished or was closed.
        record: That of the last finished step, or None.

    Raises:
        BadInput: If a setting or a file is invalid.
        RunFailed: From any method, if a policy or SUMO fails.
    """

    def __init__(
        self,
        scenario: ScenarioLike,
        seed: int | None = None,
        *,
        episode: int = 0,
        allocator: PolicyLike = None,
        allocator_options: Options = None,
        tbs: PolicyLike = None,
        tbs_options: Options = None,
        trace: bool | Trace = False,
        gui: bool = False,
    ) -> None:
        plan = plan_of(
            scenario,
            seed=seed,
            allocator=allocator,
            allocator_options=allocator_options,
            tbs=tbs,
            tbs_options=tbs_options,
        )
        if not (hasattr(episode, "__index__") and 0 <= episode < 2**31):
            raise BadInput(f"episode: {episode!r} is not a whole number from 0")
        traced = trace_of(trace, plan.scenario)
        self._open(plan.scenario, plan.host(int(episode), gui), int(episode), traced, Stopwatch())
        if traced:
            self.log.packets = []

    @classmethod
    def on_host(
        cls,
        scenario: Scenario,
        host: Host,
        episode: int = 0,
        trace: Trace | None = None,
        watch: Stopwatch | None = None,
    ) -> "Self":
        """Simulate a checked scenario with the parts of a host, which is closed with it."""
        simulation = cls.__new__(cls)
        simulation._open(scenario, host, episode, trace, watch or Stopwatch())
        return simulation

    def _open(
        self, scenario: Scenario, host: Host, episode: int, trace: Trace | None, watch: Stopwatch
    ) -> None:
        self.scenario = scenario
        self.done = False
        self.record: StepRecord | None = None
        self.log = EpisodeLog(episode, host.seed, untraced=awaited_vehicles(trace, scenario))
        self._host = host
        self._close_host = weakref.finalize(self, host.close)  # Also if it is dropped while open
        self._watch = watch
        self._decision: Decision | None = None
        try:
            channel = Channel(scenario, host.seed, bool(host.contract.by_grants))
            tracing = Tracing(scenario, trace, episode) if trace else None
        except BaseException:
            self._close_host()
            raise
        self._access = channel.access
        self._loop = _episode(scenario, host, channel, tracing, watch)

    def step(self) -> StepRecord:
        """Run on to the end of the next step of 100 ms, with the allocator deciding."""
        if self._decision is None:
            self._resume(None)
        with self._host.deciding():
            while (decision := self._decision) is not None:
                try:
                    answer = self._host.decide(decision)
                except BaseException:
                    self.close()
                    raise
                self._watch.lap("allocator")
                self._resume(answer)
        assert self.record
        return self.record

    def observe(self) -> Decision | None:
        """Run on to the next decision, and return what the allocator would be asked.

        That is `Observations`, or `Requests` if it is a `Scheduler`. At the end it is None.
        """
        if self.scenario.allocator == "edca":
            raise BadInput(f"{NO_DECISIONS}; call `step`")
        while self._decision is None and not self.done:
            self._resume(None)
        return self._decision

    def answer(self, answer: Answer) -> None:
        """Decide in the allocator's place, with `Allocations` or `Grants`."""
        if (decision := self._decision) is None:
            raise RunFailed("no decision is open; call `observe` first")
        typed = typed_allocations if isinstance(decision, Observations) else typed_grants
        with blaming(f"the answer in slot {decision.slot}", RunFailed):
            answer = typed(answer, len(decision))
        self.log.was_answered = True
        self._resume(answer)

    def answer_typed(self, answer: Answer) -> None:
        """The same for arrays that already have the right types. Their values are still checked."""
        self._resume(answer)

    @property
    def outcomes(self) -> Outcomes:
        """What came of each pending transmission of the last `Allocations`, as numpy records."""
        return self._access.outcomes

    def inject(
        self,
        vehicle: str | tuple[float, float],
        behaviour: str,
        duration_s: float | None = None,
        severity: float | None = None,
    ) -> str:
        """Make a driver misbehave from the next step on, and return the vehicle's name.

        Args:
            vehicle: A name, "random", or a point (x, y) whose nearest vehicle is meant.
            behaviour: One of the names in docs/traffic.md.
            duration_s: The default is drivers.duration_s.
            severity: From 0 to 1. The default is drivers.severity.
        """
        self._require_open()
        target = list(vehicle) if isinstance(vehicle, tuple) else vehicle
        given = {"behaviour": behaviour, "duration_s": duration_s, "severity": severity}
        try:
            event = Event.model_validate({"at_s": 0, "vehicle": target, **given})
        except ValidationError as error:
            raise BadInput(describe_faults(error)) from None
        event = self._host.inject(event)
        self.scenario = self.scenario.with_live_event(event)
        return event.vehicle

    def kpis(self) -> Kpis:
        """Return the KPIs of the steps that are finished."""
        return kpis_of(self.log.tally)

    def result(self) -> Result:
        """Return the KPIs and tables of the steps that are finished."""
        return Result(self.scenario, [self.log])

    def close(self) -> None:
        self.done = True
        self._decision = None
        self._loop.close()
        self._close_host()

    def __iter__(self) -> Iterator[StepRecord]:
        """Step to the end."""
        while not self.done:
            yield self.step()

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _require_open(self) -> None:
        if self.done:
            raise RunFailed("the simulation has ended")

    def _resume(self, answer: Any) -> None:
        self._require_open()
        try:
            reached = self._loop.send(answer)
        except BaseException:
            self.close()
            raise
        if not isinstance(reached, StepRecord):
            self._decision = reached
            return
        self._decision = None
        self.record = reached
        self.log.add(reached)
        if reached.traffic.step + 1 >= self.scenario.steps:
            self._watch.lap("results")
            self.close()
            self._watch.restart()  # As the start, the end is no part of the loop.


def _episode(
    scenario: Scenario, host: Host, channel: Channel, tracing: Tracing | None, watch: Stopwatch
) -> Generator[Decision | StepRecord, Answer, None]:
    """Yield each decision, whose answer is sent back, and each step's record."""
    transport = Transport(scenario)
    awareness = Awareness(scenario, host.contract.track_range_m)
    incidents = Incidents(scenario)
    watch.restart()
    while True:
        traffic = host.traffic()
        watch.lap("traffic")
        outbox = host.outbox()
        awareness.begin_step(outbox)
        watch.lap("vehicles")
        sizes = host.block_sizes()
        watch.lap("tbs_agent")

        tracer = tracing.tracer_for(traffic) if tracing else None
        stations = transport.stations(traffic, outbox)
        questions = channel.run_step(
            traffic.step, stations, transport.packets(outbox, sizes), tracer
        )
        radio = yield from _asking(questions, awareness, watch)
        receptions = transport.receptions(traffic.step, radio.deliveries)
        watch.lap("channel")

        commands = host.deliver(receptions, radio.measurements, radio.feedback)
        awareness.end_step(receptions)
        watch.lap("vehicles")
        tally = step_tally(radio.tally, len(traffic.vehicle))
        outcomes, new_warnings = incidents.update(traffic, outbox, receptions, commands, tally)
        is_measured = traffic.step >= scenario.warm_up_steps
        yield StepRecord(
            traffic=traffic,
            outbox=outbox,
            sizes=sizes,
            receptions=receptions,
            measurements=radio.measurements,
            feedback=radio.feedback,
            commands=commands,
            usage=radio.usage,
            incidents=outcomes,
            new_warnings=new_warnings,
            tally=tally if is_measured else new_tally(),
            packets=tracing.table() if tracing and tracer and is_measured else None,
        )
        watch.lap("results")


def _asking(
    questions: Generator[Question, Answer, RadioResults], awareness: Awareness, watch: Stopwatch
) -> Generator[Decision, Answer, RadioResults]:
    try:
        question = next(questions)
        while True:
            decision = (
                question if isinstance(question, Observations) else awareness.complete(question)
            )
            watch.lap("channel")
            question = questions.send((yield decision))
    except StopIteration as end:
        return end.value
