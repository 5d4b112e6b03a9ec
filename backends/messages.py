"""The sentences of this package."""

from corpora.language import Template


class Checks:
    NOTHING_TO_SCORE = Template(
        "The loss on {corpus} cannot be measured, because none of the sentences to measure it on has two words. "
        "Hold out more sentences, or use more text."
    )
    UNSUPPORTED = Template("{backend} does not support {setting} {value}. These back ends do: {others}.")
    SOFTMAX_TOO_LARGE = Template(
        "Full softmax is limited to {most:,} words and {corpus} has {words:,}. Raise the minimum count or choose "
        "another objective."
    )
    FEW_SENTENCES = Template("To hold out sentences, a text needs at least 10, but {corpus} has {sentences}.")
    FEW_DOCUMENTS = Template(
        "Resampling needs at least {fewest} documents, but {corpus} has {documents}. Put each document in a row, "
        "a paragraph or a file of its own."
    )
    NO_DRIVER = Template("device is cuda, but this machine has no NVIDIA driver. Train on the cpu.")
    TOO_LARGE = Template(
        "{dim:,} dimensions for {words:,} words take too much memory. Use fewer dimensions, or raise the minimum count."
    )
    TOO_MANY_NGRAMS = Template(
        "{dim:,} dimensions for {words:,} words and {ngrams:,} n-grams take too much memory. Use fewer dimensions, "
        "or raise the minimum count."
    )
    MEMORY = Template("It would need {needed:,.0f} GB of memory, and this machine has {total:.0f} GB.")
    NO_WINDOW = Template("{method} takes no window. Of the baselines, only PPMI has one.")
    ONE_DOCUMENT = Template(
        "{method} needs several documents, but {corpus} is only one. Put each document on its own line."
    )
    DIM_TOO_HIGH = Template("dim is {dim}, but {method} can find at most {most} dimensions in {corpus}.")
    TOO_MANY_TOKENS = Template(
        "{method} is limited to {most:,} tokens and {corpus} has {tokens:,}. Use a part of the corpus."
    )
    BASELINE_TOO_LARGE = Template(
        "{method} on {corpus} takes too much memory. Use fewer dimensions or a smaller window, or raise the "
        "minimum count."
    )
    BAD_NGRAMS = Template(
        "ngrams is {given}. It must be the shortest and the longest length, such as {example}, from 1 to {longest}."
    )
    NO_GPU = Template("PyTorch finds no CUDA GPU here. Train on the cpu, or install PyTorch's CUDA build.")
    OLD_GPU = Template(
        "This build of PyTorch cannot run on the {card}: {error}. Train on the cpu, or install a build for that card."
    )


class Models:
    NO_EXTRA = Template('A transformer needs more packages. In Wordlab\'s folder, run: pip install ".[transformer]"')
    BAD_NAME = Template("{model} is neither a folder nor a valid name for a model on the Hugging Face hub.")
    NOT_DOWNLOADED = Template(
        "The model {model} ({megabytes:,.0f} MB) has not been downloaded. To agree to the download, add --download to "
        "the command, or download=True in Python."
    )
    WRONG_FOLDER = Template(
        "{model} is not the folder of a model. It must hold config.json, the weights as .safetensors, and the files "
        "of the tokeniser."
    )
    WRONG_KIND = Template(
        "{model} is a model of the kind {kind}. Wordlab needs a text encoder of one of these kinds: {kinds}."
    )
    NOT_REACHED = Template(
        "The model {model} could not be downloaded ({cause}). Check its name and the network, and try again."
    )
    NO_SAFETENSORS = Template(
        "{model} has no weights in the safetensors format. Wordlab loads no other format, because other formats "
        "can run code on your computer."
    )
    DAMAGED = Template("The model in {folder} cannot be loaded ({cause}). Download or copy it again.")
    DIM_TOO_HIGH = Template("dim is {dim}, but the vectors of {model} have only {most} dimensions.")
    NOT_A_TRANSFORMER = Template("{method} is made from the text alone, so it takes no model.")
