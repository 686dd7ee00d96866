"""Train physics: traction, brakes, adhesion and motion."""
