"""No language is read as its neighbour, and damage is noticed. All texts are model-written."""

import json

import pytest

from headsel import HeadlineSelector, HeadselError
from headsel.corpora import Article

MARATHI = "पालिका यंदा पाणीपट्टी वाढवणार नाही. नागरिकांना दिलासा मिळाला आहे आणि ते खूश आहेत."
NEPALI = "सरकारले यस वर्ष किसानलाई अनुदान दिएन। उनीहरूले काठमाडौंमा आन्दोलन गर्ने भएका छन्।"
FRENCH = "Le gouvernement ne va pas augmenter les impôts cette année. Les habitants sont soulagés."
LATIN_1 = "రైతులకు ప్రభుత్వం భారీ ఊరట కల్పించింది.".encode().decode("latin-1")
LACKING = [
    ("ne", NEPALI),
    ("sa", "सर्वकारः अस्मिन् वर्षे करं न वर्धयिष्यति। जनाः सन्तुष्टाः सन्ति।"),
    ("bho", "सरकार एह साल बिजली के दाम ना बढ़ाई। लोग के बहुत राहत मिलल बा।"),
    ("mai", "सरकार एहि साल बिजलीक दाम नहि बढ़ाओत। लोक सभकेँ राहत भेटल अछि।"),
    ("as", "চৰকাৰে গাঁৱত দলং নিৰ্মাণ নকৰে। ৰাইজে প্ৰতিবাদ কৰিছে।"),
    ("mni", "মণিপুরগী মন্ত্রীনা ঙসি অনৌবা থোং অমা হাংদোকখ্রে। মীয়াম্না হরাওবা ফোংদোকখি।"),
    ("brx", "सरकारा दिनै गोदान दालां बानायनो थांखि लादों। गामिनि सुबुंफोरा गोजोन्दों।"),
    ("fr", FRENCH),
    ("es", "La policía detuvo a tres personas en Madrid."),
    ("de", "Die Regierung will die Steuern nicht erhöhen. Was das bedeutet, ist unklar."),
    ("id", "Pemerintah tidak akan menaikkan harga listrik tahun ini. Warga merasa lega."),
    ("und", "Sarkar is saal bijli ke daam nahi badhayegi. Logon ko rahat mili hai."),
    ("und", "Prabhutvam ee samvatsaram current charges penchadu. Prajalaku oorata labhinchindi."),
    ("und", "Arasu indha aandu min kattanathai uyarthadhu. Makkal nimmadhi adainthanar."),
    ("und", "uxj fuxe us iqy ds fy, jkf'k nhA fdlkuksa dks jkgr feyh gSA"),
    ("und", "murhq;fk; ,e;j Mz;L kpd; fl;lzj;ij cah;j;jhJ vd mikr;rh; njhptpj;jhh;."),
]
OURS = [
    ("hi", "भारी बारिश"),
    ("hi", "पंचायत चुनाव परिणाम घोषित"),
    ("hi", "बस पलटने से पच्चीस यात्री घायल हो गए।"),
    ("mr", MARATHI),
    ("mr", "नाशिक जिल्ह्यात कांद्याचे दर घसरले."),
    ("bn", "ভারী বৃষ্টি"),
    ("en", "Velpur wins title"),
    ("en", "Kalvakuntla Taraka Rama Rao slams Anumula Revanth Reddy over Kaleshwaram"),
    ("en", "tehsildar suspends patwari, sarpanch over gram panchayat funds"),
    ("en", "The minister said 'sab theek hai, koi baat nahi' when he was asked about the flood."),
]
DAMAGED = [
    "మి(cid:312) ధర పడిపోయింది.",
    "ర ైతులు ఆందోళన చేశారు.",
    "क िसानों को राहत मिली है।",
    "ధర ప\ufffdిపోయింది.",
    "కాĬరు ప్రమాదంలో ఇద్దరు మృతి",
    "The mayor said that the city’s bridge was shut.".encode().decode("cp1252"),
    LATIN_1,
    "ప్రభుత ్వం చెప్పి ంది",
    "రైతులకు ఊరట".encode().decode("mac_roman"),
    "రైతులకు ఊరట".encode("unicode_escape").decode(),
    "¸ÀPÁðgÀ gÉÊvÀjUÉ ¥ÀjºÁgÀ ¤ÃrzÉ.",
]


@pytest.fixture(scope="module")
def auto():
    return HeadlineSelector.pretrained("auto")


def answer(selector, body, headline="", **options):
    (found,) = selector.stream([Article("1", headline, body)], check=bool(headline), **options)
    return found


def kinds(found):
    return [notice.kind for notice in found.notices]


def warnings(found):
    return [each.kind for each in found.findings if each.level == "warning"]


@pytest.mark.parametrize(("code", "text"), LACKING)
def test_a_language_that_we_lack_gets_a_notice_and_no_assurance(auto, code, text):
    found = answer(auto, text, text.split()[1])
    assert (found.language, kinds(found)) == (code, ["language", "check-language"])
    said = " ".join(notice.message for notice in found.notices)
    assert "lack negation" in said and f"({code})" not in said and "headsel train" not in said


@pytest.mark.parametrize(("code", "text"), OURS)
def test_our_own_need_no_notice(auto, code, text):
    found = answer(auto, text)
    assert found.language == code and "language" not in kinds(found)


def test_a_neighbours_stop_words_are_ordinary_words(auto):
    picked = answer(auto, "Die Polizei will am Montag in der Stadt nicht mehr suchen.", k=20).words
    assert {"will", "am", "in"} <= {item.word for item in picked}


def test_marathi_has_its_own_stop_list_and_negations(auto):
    found = answer(auto, MARATHI, "पालिका पाणीपट्टी वाढवणार", k=20)
    assert warnings(found) == ["negation"]
    assert {"आहे", "आणि"}.isdisjoint(item.word for item in found.words)


def test_marathi_numbers_do_not_reach_hindi(auto):
    assert not warnings(answer(auto, "मां ने कहा कि यह घर 3 साल से उसका है।", "यह घर तेरा है"))
    assert warnings(answer(auto, "अपघातात 3 प्रवासी जखमी झाले आहेत.", "अपघातात तेरा प्रवासी जखमी"))


def test_kannada_has_its_own_lists(auto):
    found = answer(auto, "ಸರ್ಕಾರ ಈ ರೈತರಿಗೆ ಪರಿಹಾರ ನೀಡಿಲ್ಲ.", "ಸರ್ಕಾರ ರೈತರಿಗೆ ಪರಿಹಾರ ನೀಡಿದೆ", k=20)
    assert (found.language, warnings(found)) == ("kn", ["negation"])
    assert "ಈ" not in [item.word for item in found.words] and "no-model" in kinds(found)


def test_a_given_language_settles_it(auto):
    assert answer(auto, "भारी बारिश", language="Marathi").language == "mr"
    assert kinds(answer(auto, NEPALI, language="hi")) == []
    with pytest.raises(HeadselError, match="not a language"):
        answer(auto, NEPALI, language="Elvish")


def test_a_model_of_ones_own_notices_only_another_language():
    nepali = HeadlineSelector("tfidf").fit([NEPALI], ["अनुदान"])
    assert nepali.language_ == "ne"
    assert (kinds(answer(nepali, NEPALI)), kinds(answer(nepali, MARATHI))) == ([], ["script"])


@pytest.mark.parametrize("text", DAMAGED)
def test_damage_gets_one_notice(auto, text):
    assert kinds(answer(auto, text)) == ["damaged"]


@pytest.mark.parametrize("command", ["select", "suggest", "check"])
def test_json_lines_give_the_language(cli, tmp_path, command):
    path = tmp_path / "articles.jsonl"
    texts = MARATHI, FRENCH, LACKING[-1][1]
    path.write_text("\n".join(json.dumps({"body": text, "headline": "x y"}) for text in texts))

    def codes(*options):
        lines = cli(command, path, "--format", "jsonl", *options).stdout.splitlines()
        return [json.loads(line)["language"] for line in lines]

    assert codes() == ["mr", "fr", None]
    assert codes("--language", "hi") == ["hi"] * 3


@pytest.mark.parametrize(("text", "word"), [(LATIN_1, "damaged"), (FRENCH, "French")])
@pytest.mark.parametrize("command", ["train", "compare", "analyze"])
def test_commands_that_read_a_corpus_say_so_once(cli, tmp_path, command, text, word):
    path = tmp_path / "articles.jsonl"
    rows = ({"body": f"{text} {n}", "headline": f"{text.split()[1]} x{n}"} for n in range(9))
    path.write_text("\n".join(map(json.dumps, rows)))
    options = {
        "train": ["--corpus", path, "--scorer", "tfidf", "-o", tmp_path / "model.headsel"],
        "compare": ["--corpus", path, "--scorers", "tfidf"],
        "analyze": [path],
    }
    said = cli(command, *options[command]).stderr
    assert said.count(word) == 1 and "language en" not in said


def test_training_on_two_languages_of_a_script_gives_notice(caplog):
    bodies = [f"{text} {n}" for n, text in enumerate([MARATHI, MARATHI, NEPALI] * 2)]
    HeadlineSelector("tfidf").fit(bodies, ["पालिका"] * 6)
    assert "mix Marathi with Nepali" in caplog.text
