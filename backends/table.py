"""The one table of back ends. The form, the command line, the docs and the contract tests all read it."""

from dataclasses import dataclass
from importlib.util import find_spec

from corpora.language import Template, tr
from corpora.wording import paragraph

ARCHITECTURES = ("skipgram", "cbow")
OBJECTIVES = ("negative", "hierarchical", "softmax")
HELD_EQUAL = Template(
    "With the same text, settings and seed, every back end gets the same vocabulary, tokens, starting weights, "
    "learning-rate schedule and Huffman tree. The same code measures the loss of each."
)
PIP_INSTALL = Template("In Wordlab's folder, run: pip install .")


@dataclass(frozen=True)
class Backend:
    title: str
    trainer: str  # module:class, imported on first use
    library: str  # what must be installed; its version is recorded with each run
    updates: Template  # how they differ from the other back ends'
    pace: int  # rough words a second on one thread, to cut a long run into short legs
    architectures: tuple[str, ...] = ARCHITECTURES
    objectives: tuple[str, ...] = OBJECTIVES
    optimizers: tuple[str, ...] = ("sgd",)
    devices: tuple[str, ...] = ("cpu",)
    runs_on: tuple[str, ...] = ("numpy",)  # other libraries whose versions bear on its results
    matrices: int = 5  # how many of [vocabulary, dim] a run holds, with its working copies
    in_demo: bool = False
    install: Template | None = None  # if `PIP_INSTALL` does not bring it

    @property
    def installed(self) -> bool:
        return find_spec(self.library) is not None

    @property
    def how_to_get(self) -> str:
        return paragraph(tr("{backend} is not installed.", backend=self.title), (self.install or PIP_INSTALL)())

    @property
    def abilities(self) -> dict[str, tuple[str, ...]]:
        """For each setting that not every back end can take freely, the values that this one can."""
        return {
            "architecture": self.architectures,
            "objective": self.objectives,
            "optimizer": self.optimizers,
            "device": self.devices,
        }


BACKENDS = {
    "numpy": Backend(
        title="NumPy",
        trainer="backends.numpy_backend:NumpyTrainer",
        library="numpy",
        updates=Template(
            "Its gradients are written by hand, and summed over a batch of windows. Nearby words share their negative"
            " samples. Very common words take smaller steps."
        ),
        pace=1_000_000,
        in_demo=True,
    ),
    "torch": Backend(
        title="PyTorch",
        trainer="backends.torch_backend:TorchTrainer",
        library="torch",
        updates=Template(
            "Autograd finds its gradients, on batches like NumPy's. On a GPU, one fused kernel does the same steps."
        ),
        pace=800_000,
        optimizers=("sgd", "adam"),
        devices=("cpu", "cuda"),
        in_demo=True,
        install=Template("Except on Intel Macs, for which it is no longer made, run: pip install torch"),
    ),
    "gensim": Backend(
        title="Gensim",  # not a message
        trainer="backends.gensim_backend:GensimTrainer",
        library="gensim",
        updates=Template(
            "It updates one pair at a time, in the order of the text. Each pair gets new negative samples, which "
            "never include the target word. A score beyond ±6 gives no gradient."
        ),
        pace=200_000,
        objectives=("negative", "hierarchical"),
        in_demo=True,
    ),
    "numba": Backend(
        title="Numba",  # not a message
        trainer="backends.numba_backend:NumbaTrainer",
        library="numba",
        updates=Template(
            "Its compiled loops update four words at a time, so few words need smaller steps. Nearby words share "
            "their negative samples."
        ),
        pace=4_000_000,
        objectives=("negative", "hierarchical"),
    ),
    "keras": Backend(
        title="Keras",  # not a message
        trainer="backends.keras_backend:KerasTrainer",
        library="keras",
        updates=Template("It uses embedding layers and a Keras optimiser, on the same batches as NumPy's."),
        pace=50_000,
        runs_on=("numpy", "torch"),
        matrices=10,  # its gradients are dense
        install=Template('In Wordlab\'s folder, run: pip install ".[keras]"'),
    ),
}

PLAINEST = next(iter(BACKENDS))
DEMO_BACKENDS = [name for name, backend in BACKENDS.items() if backend.in_demo and backend.installed]


def able_to(wanted: dict[str, object]) -> list[str]:
    """The back ends that can train with these settings, in the table's order."""
    able = []
    for name, backend in BACKENDS.items():
        asked = [(wanted[setting], values) for setting, values in backend.abilities.items() if setting in wanted]
        if all(value in values for value, values in asked):
            able.append(name)
    return able


def fastest_for(wanted: list[dict[str, object]]) -> str:
    """The fastest back end that can train with each of these settings. If none can, `Settings` will say why."""
    able = [name for name in BACKENDS if all(name in able_to(settings) for settings in wanted)]
    return max(able, key=lambda name: BACKENDS[name].pace, default=PLAINEST)
