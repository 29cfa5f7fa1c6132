import re

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tfcodemod.report.markup import code, code_block, prose

PIECES = ["`", "```", "\n", "\r", " ", "@all", "#1", "<b>", "*a*", "[a](b)", "\\", "/merge", "&lt;"]
texts = st.lists(st.sampled_from(PIECES)).map(lambda pieces: "a" + "".join(pieces))
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)


def inline_tokens(markdown):
    (inline,) = MarkdownIt().parseInline(markdown)
    return inline.children


@seeded
@given(texts)
def test_code_stays_one_span(text):
    (span,) = inline_tokens(code(text))
    assert span.type == "code_inline"
    assert span.content.split() == text.replace("\r", "\\r").split()


@seeded
@given(texts)
def test_prose_has_no_markup_but_code_and_mentions_nobody(text):
    for token in inline_tokens(prose(text)):
        assert token.type in ("text", "code_inline")
        assert token.type == "code_inline" or not re.search(r"[@#]\w", token.content)


@seeded
@given(texts)
def test_a_block_stays_in_its_fence_and_holds_no_quick_action(text):
    block = code_block(text)
    kinds = [token.type for token in MarkdownIt().parse(f"{block}\n\nafter")]
    assert kinds == ["fence", "paragraph_open", "inline", "paragraph_close"]
    assert not re.search(r"(?m)^/", block)


def test_prose_reads_as_written():
    assert prose("use `tf.shape(x)`, not x_y") == "use `tf.shape(x)`, not x\\_y"
