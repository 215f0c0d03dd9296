from parsing.neural.words import MAX_WORDS, split_sentences, words_of


def test_case_apostrophes_and_closing_marks_make_no_difference():
    expected = ("the", "dog", "'s", "red", "collar")
    assert words_of("THE DOG'S RED COLLAR!!") == words_of("the dog’s red collar") == expected


def test_spans_point_into_the_original_text():
    text = "İstanbul 😀 Café isn't OPEN"
    (sentence,) = split_sentences(text)
    assert [text[start:end] for start, end in sentence.spans] == ["İstanbul", "Café", "is", "n't", "OPEN"]
    assert sentence.words[1:] == ("café", "is", "not", "open")


def test_abbreviations_and_decimals_do_not_end_a_sentence():
    sentences = split_sentences("Mr. Lee holds a U.S. flag.It is 1.5 metres wide")
    assert [len(sentence.words) for sentence in sentences] == [6, 5]


def test_hyphens_are_remembered_but_are_not_words():
    (sentence,) = split_sentences("a boat-ramp - wet")
    assert sentence.words == ("a", "boat", "ramp", ",", "wet")
    assert sentence.hyphenated == (1,)


def test_an_endless_sentence_is_cut_at_pauses_and_loses_no_word():
    text = "a cat on a mat and " * 50
    parts = [sentence.words for sentence in split_sentences(text)]
    assert max(map(len, parts)) <= MAX_WORDS
    assert {part[0] for part in parts[1:]} == {"and"}
    assert [word for part in parts for word in part] == text.split()
