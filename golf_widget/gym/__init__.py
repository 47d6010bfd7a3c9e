"""Golf for Gymnasium: `gymnasium.make("golf_widget.gym:Golf-v0")`. See docs/learning.md."""

from ..util.libraries import need

need("gymnasium", "the environment Golf-v0").register(
    "Golf-v0",
    entry_point=f"{__name__}.environment:GolfEnv",
    vector_entry_point=f"{__name__}.vector:GolfVectorEnv",
)
