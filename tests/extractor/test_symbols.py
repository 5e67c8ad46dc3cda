from extractor.symbols import with_known_names
from extractor.training.corpora import Labelled
from extractor.training.examples import learn_names
from extractor.types import Span
from tests.support import reading


def test_learnt_names_and_sure_symbols_are_found_again():
    text = "BAD IL-2 CAT, then BAD bad IL-2 IL-21 CAT Noxa-null"
    found = with_known_names(text, {Span(0, 3): 0.99, Span(4, 8): 1, Span(9, 12): 0.6}, {"Noxa": 1})
    assert [span.of(text) for span in found] == ["BAD", "IL-2", "CAT", "BAD", "IL-2", "Noxa"]


def test_a_name_is_learnt_from_articles_that_agree():
    texts = ["[Noxa] [Bad] [once] [ONC] [XIAP]", "[Noxa] [Bad] [Noxa kinase]", "Bad luck"]
    readings = map(reading, texts)
    documents = [Labelled(str(n), r.document.text, r.annotation) for n, r in enumerate(readings)]
    assert learn_names(documents) == {"Noxa": 0.667, "XIAP": 0.5}
