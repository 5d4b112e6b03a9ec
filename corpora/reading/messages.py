"""What the readers of files say."""

from corpora.language import Template


class Dropped:
    """Why words of a file are no tokens. Each is shown with its number of words and an example."""

    TAGS = Template("Tags dropped")
    UNSEEN = Template("Markup and hidden text dropped")
    WORD_EXTRAS = Template("Deleted text and pronunciation guides dropped")
    WIKI_MARKUP = Template("Wiki templates, tables and link targets dropped")
    WIKI_PAGES = Template("Old revisions and pages that are not articles dropped")
    PAGE_NUMBERS = Template("Page numbers dropped")
    SUBTITLE_TIMES = Template("Subtitle times dropped")
    REPEATED_CAPTIONS = Template("Repeated subtitle lines dropped")
    CONLL = Template("CoNLL tags dropped")
    CONLL_U = Template("CoNLL-U tags dropped")
    WORD_TAGS = Template("Word tags dropped")
    LABELS = Template("fastText labels dropped")
    SENDERS = Template("Chat times and senders dropped")
    COLOURS = Template("Terminal colours dropped")
    FORUM_TAGS = Template("Forum tags dropped")
    XML_TAGS = Template("XML tags dropped")
    TEI = Template("TEI headers and variant spellings dropped")
    LINE_BREAKS = Template("Line breaks written as \\n dropped")
    AOZORA = Template("Aozora Bunko notes and pronunciation guides dropped")
    LICENCES = Template("Project Gutenberg headers and licences dropped")


class Changed:
    """Each is shown with the number of times."""

    DAMAGE = Template("Unreadable characters dropped")
    ENTITIES = Template("HTML entities decoded, such as &amp;")
    MENDED = Template("Garbled lines repaired, such as cafÃ©")
    HYPHENS = Template("Words joined across a line end")
    SHUFFLED = Template("Sorted rows shuffled")
    BLANK_PAGES = Template("PDF pages without text (they may be scans)")
    UNMAPPED_PAGES = Template("PDF pages left out because their fonts cannot be decoded")
    TREEBANK_FILES = Template("Treebank files left out because they add no sentences")


class Forms:
    TABLE = Template("table")
    LISTS = Template("lists")
    ITEMS = Template("rows of items")
    RECORDS = Template("tagged records")
    WIKI = Template("MediaWiki dump")
    DAMAGE = Template("{places:,} unreadable, the first on line {line:,}")


class Unread:
    """What follows one of these is `INSTEAD`."""

    IMAGE = Template("{name} is an image, which cannot be read.")
    BINARY = Template("{name} is a binary file, which cannot be read.")
    RICH_TEXT = Template("{name} is a Rich Text file, which cannot be read.")
    SLIDES = Template("{name} is a PowerPoint file, which cannot be read.")
    BINARY_WORKBOOK = Template("{name} is a binary workbook, which cannot be read.")
    OPEN_DOCUMENT = Template("{name} is an OpenDocument file, which cannot be read.")
    OLD_OFFICE = Template("{name} is an old Word or PowerPoint file, or is locked with a password.")
    INSTEAD = Template("Save its text as .txt or .docx, or leave it out.")


class Decoding:
    NO_SUCH = Template("There is no encoding {encoding!r}. Try utf-8, gb18030, big5 or cp1252.")
    NONE_FITS = Template(
        "No encoding fits all of {name}. The file may be damaged, or it may mix encodings. Give its encoding, such as "
        "gb18030 or big5. The characters that cannot be read will then be left out and counted."
    )
    WRONG = Template(
        "{name} cannot be read as {encoding}: {places:,} places cannot be decoded, the first on line {line:,}. Give "
        "its encoding. If it mixes encodings, save it again as UTF-8."
    )
    FAILED = Template("{name} cannot be read as {encoding}. Give another encoding.")
    LARGE_LIST = Template("{name} is larger than the limit of {megabytes} MB for a list. Use a shorter list.")
    PACKED_LIST = Template("{name} is a workbook or an archive. Save the list as .csv or .txt.")
    DAMAGED_LIST = Template("Line {line} of {name} is not valid {encoding}. Save the file again as UTF-8.")


class Documents:
    DEEP_ARCHIVE = Template("{name} is nested more than {most} archives deep. Unpack it yourself.")
    DAMAGED_ARCHIVE = Template(
        "{name} cannot be unpacked. It is damaged or incomplete, or it uses an unusual kind of compression. Pack it or "
        "download it again."
    )
    DAMAGED = Template(
        "{name} cannot be read as {form}. It may be damaged or incomplete. Save it or download it again."
    )
    LARGE_CHAPTER = Template("{chapter} in {name} is larger than the limit of {megabytes} MB. Save the book as .txt.")
    DRM = Template("{name} is locked by its seller (DRM), so its text cannot be read.")
    PASSWORD = Template("{name} is locked with a password. Open it, and save a copy without the password.")
    MANY_PAGES = Template("{name} has more than the limit of {most:,} pages. Split it into smaller files.")
    SCAN = Template("{name} is a scan: its pages are pictures, without text. Run OCR (text recognition) on it first.")
    UNMAPPED = Template(
        "The fonts of {name} have no Unicode map, so its text cannot be read. Run OCR (text recognition) on it first."
    )
    DEEP_PAGE = Template(
        "The tags of {name} are nested deeper than the limit of {most:,} levels. Save its text as .txt."
    )


class Treebank:
    NAME = Template("Stanford Sentiment Treebank")
    NUMBERS = Template(
        "{name} holds the Stanford Sentiment Treebank's numbers, not its sentences. Use the whole folder, or SOStr.txt."
    )
    NOT_TREES = Template("{name} starts with sentiment trees, but some of its lines are not trees. Remove those lines.")
