"""How the automatic driver turns the force that it wants into positions of the handles."""

import math
from dataclasses import dataclass
from functools import cached_property

from components.driver import AutoDriver, Outlook
from components.train import Controls
from systems.driver.grip import dynamic_share, independent_share
from systems.driver.lookout import LineAhead
from systems.driver.planning import LONG_TRAIN_M
from systems.driver.train_state import TrainEquipment, TrainState, most_efforts_n, settled_force_n

INDEPENDENT_BELOW_MPS = 4.0
RECHARGE_S_PER_M = 0.04  # before a direct-release brake is fit to use again
LEAST_RECHARGE_S = 25.0
USUAL_USE = 0.15  # of the reservoirs' pressure; those times are for an application this deep
CHARGED = 0.95
BUNCHING = 0.4  # of the usual limit, as the grade may lie under one part of the train
STEEP = 0.2  # the share of full service that a descent takes
HILL_START_MPS = 1.0
ROLLING_MPS = 0.3  # below which a locked wheel does no harm
SANDING_S = 8.0  # after the last slip or slide
STRETCHED_MPS = 1.5
STRETCH_THROTTLE, COOL_C = 0.6, 120.0


@dataclass
class TrainHandler:
    """One moment of driving one train."""

    train: int
    driver: AutoDriver
    controls: Controls
    equipment: TrainEquipment
    state: TrainState
    outlook: Outlook
    dt_s: float
    bend: float = 0.0  # the sharpest curvature under the train, or just ahead

    @property
    def steps(self) -> tuple[int, ...]:
        return self.equipment.steps

    @property
    def applied(self) -> bool:
        return self.equipment.handle.actions[self.controls.train_brake] not in (
            "release",
            "running",
        )

    def force_at(self, position: int) -> float:
        return settled_force_n(self.train, self.equipment.handle, position)

    def dynamic_n(self, speed_mps: float) -> float:
        """What the dynamic brakes can hold back without sliding."""
        full_n = most_efforts_n(self.equipment, speed_mps)[1]
        return full_n * dynamic_share(self.equipment, speed_mps)

    @cached_property
    def grip(self) -> float:
        """The furthest that the independent brake's handle may go while the train moves."""
        return independent_share(self.train, self.state)

    def spare_the_wheels(self) -> None:
        """Engines brake harder than their train, so on a poor rail they would slide first.

        Their share of the train brake is then bailed off, and their own brake gives what they bear.
        """
        controls, state, handle = self.controls, self.state, self.equipment.handle
        if abs(state.speed_mps) < ROLLING_MPS or self.grip == 1:
            return
        position, most_pa = controls.train_brake, self.grip * handle.reductions_pa[self.steps[-1]]
        if position in self.steps[1:] and handle.reductions_pa[position] > most_pa:
            controls.bail_off, controls.independent_brake = True, 1.0
        controls.independent_brake = min(controls.independent_brake, self.grip)
        if not self.grip:
            controls.bail_off, self.driver.sanding_s = self.driver.doing != "emergency", SANDING_S

    def move_brake(self, position: int) -> None:
        if position != self.controls.train_brake:
            self.controls.train_brake, self.driver.waited_s = position, 0.0

    def step_for(self, force_n: float) -> int:
        """The lightest application that gives at least this force."""
        steps = self.steps[1:]
        return next((step for step in steps if self.force_at(step) >= force_n), steps[-1])

    def move_throttle(self, wanted: float) -> None:
        slow = self.equipment.length_m > LONG_TRAIN_M
        step = self.dt_s * (0.06 if slow else 2.0)
        now, wanted = self.controls.throttle, min(max(wanted, 0.0), 1.0)
        if self.state.slipping > 1:
            wanted = min(wanted, max(0.0, now - 0.3 * self.dt_s))
        self.controls.throttle = min(max(wanted, now - max(3 * step, 0.3 * self.dt_s)), now + step)

    def hold(self) -> None:
        """Keeps a train at a stand, with no more air than the grade needs."""
        controls, state = self.controls, self.state
        controls.throttle, controls.dynamic_brake, controls.independent_brake = 0.0, 0.0, 1.0
        needed_n = 1.5 * abs(state.gravity_n) + state.inertia_kg * abs(state.speed_mps) / 2
        if self.outlook.refusal and self.outlook.refusal.reason == "curves":
            self.move_brake(self.steps[-1])  # each car holds itself, and no coupler carries it
        elif needed_n > 0.7 * state.independent_n or self.equipment.graduated or self.would_bunch():
            step = self.step_for(needed_n)
            in_service = controls.train_brake in self.steps[1:]
            self.move_brake(max(step, controls.train_brake) if in_service else step)
        elif self.driver.waited_s > 3 * self.equipment.lag_s and not state.speed_mps:
            self.move_brake(self.steps[0])  # recharge while there is time

    def drive(self, force_n: float, ahead: LineAhead, aim_mps: float) -> None:
        """`force_n` is what engines and brakes together should give; negative to hold back."""
        controls, state = self.controls, self.state
        speed_mps = max(state.speed_mps, 0.0)
        pull_n, full_dynamic_n = most_efforts_n(self.equipment, speed_mps)
        share = dynamic_share(self.equipment, speed_mps) if force_n < 0 else 1.0
        dynamic_n = share * full_dynamic_n
        independent_n, bend = self._independent_n(speed_mps), max(ahead.bend, 1e-6)
        fine_n = min(dynamic_n + independent_n, self.outlook.hold_npm / bend)
        fine_n *= BUNCHING if self.would_bunch() else 1.0
        if self.equipment.graduated:
            self._graduate(-force_n - fine_n)
        else:
            self._apply_or_release(force_n, fine_n, ahead, aim_mps)

        rest_n = force_n + state.air_n
        if force_n < 0:
            rest_n = min(rest_n, 0.0)
        most_n = self.outlook.pull_npm / bend
        if speed_mps < STRETCHED_MPS:  # what a climb takes has stretched the train already
            most_n = min(most_n, self.outlook.start_npm / bend - state.gravity_n + state.drag_n)
        if self._draws_up(ahead):
            most_n = min(most_n, max(-state.gravity_n * 1.1, STRETCH_THROTTLE * pull_n))
        elif self.applied and not (state.gravity_n < 0 and speed_mps < HILL_START_MPS):
            most_n = controls.throttle = 0.0
        elif state.air_n > 0.02 * state.inertia_kg and not self.equipment.graduated:
            # Pulling hard against brakes that are still on at the rear is how knuckles break.
            most_n = min(most_n, max(0.0, -state.gravity_n * 1.1))
        elif not self.equipment.graduated and state.gravity_n > STEEP * state.full_service_n:
            most_n *= state.charge > CHARGED  # the grade is left to do it, while the air builds
        self.move_throttle(min(rest_n, most_n) / max(pull_n, 1.0))
        retard_n = min(max(0.0, -rest_n), fine_n)
        controls.dynamic_brake = min(share, retard_n / full_dynamic_n) if dynamic_n > 1 else 0.0
        spare_n = min(max(0.0, retard_n - dynamic_n), independent_n)
        controls.independent_brake = spare_n / state.independent_n if independent_n else 0.0
        if speed_mps < 0.05 and state.pulling_n < -state.gravity_n - state.drag_n:
            self._hold_for_hill_start()

    def _draws_up(self, ahead: LineAhead) -> bool:
        """Whether an application that cannot be eased is bringing it to a stop or a limit too soon.

        A little power then keeps it rolling. On a descent that would burn the shoes.
        """
        state = self.state
        slowing = self.applied and not self.equipment.graduated and ahead.needed_mps2 > 0
        return slowing and state.shoe_c < COOL_C and state.gravity_n < STEEP * state.full_service_n

    def _independent_n(self, speed_mps: float) -> float:
        """It would soon overheat on a train, so it is kept for low speeds."""
        light = self.state.independent_n > 0.5 * self.state.full_service_n
        used = (light or speed_mps < INDEPENDENT_BELOW_MPS) and not self.equipment.graduated
        return self.state.independent_n * self.grip if used else 0.0

    @property
    def recharge_s(self) -> float:
        """From releasing a direct-release brake until it is fit to use again."""
        usual_s = max(RECHARGE_S_PER_M * self.equipment.length_m, LEAST_RECHARGE_S)
        return usual_s * max(1.0, (1 - self.state.charge) / USUAL_USE)

    def has_time_to_recharge(self, ahead: LineAhead, aim_mps: float) -> bool:
        """Whether the engines' own brakes would keep the train below `aim_mps` for that long."""
        state = self.state
        fine_n = self.dynamic_n(aim_mps) + self._independent_n(aim_mps)
        fine_n = min(fine_n, self.outlook.hold_npm / max(ahead.bend, 1e-6))
        fine_n *= BUNCHING if self.would_bunch() else 1.0
        push_n = max(state.gravity_n - state.drag_n, ahead.slope_mps2 * state.inertia_kg)
        spare_s = self.equipment.lag_s + self.recharge_s
        gained_mps = (push_n - 0.9 * fine_n) / state.inertia_kg * spare_s
        if push_n > STEEP * state.full_service_n and ahead.curve_mps < math.inf:
            # By then it will be nearer to whatever it must slow for.
            run_m = (state.speed_mps + max(gained_mps, 0.0) / 2) * spare_s
            squared = max(ahead.curve_mps**2 - 2 * ahead.rate_mps2 * run_m, ahead.goal_mps**2)
            if math.sqrt(squared) < state.speed_mps + max(gained_mps, 0.0):
                return False
        return aim_mps - state.speed_mps > max(gained_mps, -0.3)

    def would_bunch(self) -> bool:
        """Whether the train, leaning on its engines' brakes alone, could be forced off a curve."""
        return abs(self.state.gravity_n) * self.bend > BUNCHING * self.outlook.hold_npm

    def would_roll_back(self, air_n: float = 0.0) -> bool:
        """Whether the grade is too much for the engines, their own brake and this much air."""
        state = self.state
        return -state.gravity_n - state.pulling_n > 0.8 * state.independent_n + air_n

    def _hold_for_hill_start(self) -> None:
        """Power first, then the brakes off, so that the train never rolls back."""
        state = self.state
        self.controls.independent_brake = 1.0
        if self.would_roll_back() and not state.handbrakes:
            self.move_brake(self.step_for(-1.3 * state.gravity_n))

    def _graduate(self, air_n: float) -> None:
        if air_n <= 0 and self.controls.train_brake == self.steps[0]:
            return
        forces = {step: self.force_at(step) for step in self.steps}
        best = min(forces, key=lambda step: abs(forces[step] - air_n))
        if air_n > 0.25 * forces[self.steps[1]]:
            best = max(best, self.steps[1])
        if self.driver.waited_s >= (0.4 if best > self.controls.train_brake else 1.0):
            self.move_brake(best)

    def _apply_or_release(
        self, force_n: float, fine_n: float, ahead: LineAhead, aim_mps: float
    ) -> None:
        """A direct-release brake can only go deeper or come right off, and each use costs air."""
        state, position = self.state, self.controls.train_brake
        if position not in self.steps:
            self.move_brake(self.steps[-1] if self.applied else self.steps[0])
        elif self.applied and state.speed_mps < 0.02 and state.gravity_n > 0:
            self.move_brake(self.steps[0])  # it was found to have time, before it set out
        elif -force_n > fine_n + self.force_at(position):
            step = self.step_for(-force_n - 0.85 * fine_n)
            if state.speed_mps < 0.7 * aim_mps:  # too deep a step would stop it again
                step = self.steps[self.steps.index(step) - 1]
            self.move_brake(max(position, step))
        elif self.applied and -force_n < 0.6 * fine_n + 1:
            slowing = ahead.needed_mps2 > 0.3 * ahead.rate_mps2
            settled = self.driver.waited_s > 2 * self.equipment.lag_s
            stopped = state.speed_mps < 0.05
            if (stopped and state.gravity_n <= 0) or (
                (stopped or (settled and not slowing)) and self.has_time_to_recharge(ahead, aim_mps)
            ):
                self.move_brake(self.steps[0])
