"""Every built-in system of the tick and the frame, in the order that they run.

A feature registers its systems, and says how often each runs. A mod's systems follow these in
their phases, and `replaces=` takes any of these names.
"""

from systems.core.phases import Phase
from systems.signalling.railway_system import SERVING_TICKS

SCHEDULE: dict[Phase, tuple[str, ...]] = {
    # The tick
    Phase.SPAWN: ("TrackRemoval", "TrainRemoval", "TrainSpawning", "Mishaps"),
    Phase.DRIVERS: (
        "Firemen", "DoorInterlock", "VigilanceDevices", "AutomaticDriving", "SlowSpeedControl",
    ),
    Phase.CONTROLS: (
        "MultipleWorking", "BrakeHandles", "StallTrips", "Changeovers", "LineVoltage",
        "GearChanges", "Unparking", "FailedEngines",
    ),
    Phase.POWER: ("Engines", "Pantographs", "Batteries", "Boilers", "TrackBrakes"),
    Phase.TRANSMISSION: ("EffortCurves", "MotorProtection", "Converters", "Gears", "Cylinders"),
    Phase.TRACTION: ("Traction", "DynamicBraking"),
    Phase.BRAKES: ("AirBrakes", "AngleCocks"),
    Phase.ADHESION: ("Sanding", "Adhesion"),
    Phase.MOTION: ("Moving", "Derailing", "Contact", "StrikingWrecks", "TracksideWatch"),
    Phase.RAILWAY: (
        "PointMotors", "TrainDetection", "PassengerFlow", "Duties", "Dispatching", "PointSetting",
        "Signalling",
        "DriverTargets", "WaitNotices", "WarningSystem", "AwsReceivers", "TpwsReceivers",
        "PzbReceivers", "Alerters", "SpeedSignals",
    ),
    Phase.REPORT: (
        "FuelUse", "TenderWeights", "MotorCurrent", "MotorHeating", "Stalling",
        "Shocks", "DamageReports", "SlackReports", "Plants", "Refuelling", "BrakeTests",
        "CouplerPeaks", "Examiner", "Knocks",
    ),
    # The frame
    Phase.CAB: ("SeatFinding", "CabSetup", "RoomFitting", "CabItems", "CabSheet"),
    Phase.CAMERA: ("CameraPlacing", "RoomSheet"),
    Phase.SCENERY: ("SceneryStreaming", "CarPlacing", "LinesideLife"),
    Phase.AUDIO: ("SoundOutput",),
    Phase.RENDER: ("WorldDrawing", "SceneryAhead", "WorldShowing"),
    Phase.OVERLAY: ("CabOverlay",),
}  # fmt: skip
ORDER = tuple(name for names in SCHEDULE.values() for name in names)

# In a crowded world these run as often as ever, but in these ticks of their periods. The first two
# share their trains out among theirs. Tick 0 has the railway's round, and tick 8 any new train.
CROWDED_TICKS: dict[str, tuple[int, ...]] = {
    "AutomaticDriving": (0, 1, 2, 3, 4),
    "Dispatching": (0, *range(1, SERVING_TICKS + 1)),
    "PzbReceivers": (1,), "SpeedSignals": (1,), "LineVoltage": (4,),
    "PassengerFlow": (5,), "TrainRemoval": (9,),
    "Stalling": (3,), "MotorHeating": (13,), "FuelUse": (2,),
}  # fmt: skip
