// The check's messages in Telugu (model-written), by their keys in checking/findings.py.
// A test fails if one is missing here, or has other blanks than its English.
const TELUGU = {
  "number.absent": "{words} అనే సంఖ్య వార్తలో లేదు.",
  "number.changed": "శీర్షికలో {words} అని ఉంది, కానీ వార్తలో “{theirs}” అని ఉంది: “{sentence}”",
  "number.elsewhere": "వార్తలో {words} వేరే విషయానికి సంబంధించినది. ఇక్కడ “{theirs}” అని ఉంది: “{sentence}”",
  "number.unchecked": "వార్తలో {limit} కంటే ఎక్కువ సంఖ్యలు ఉన్నాయి, అందుకే శీర్షికలోని సంఖ్యలను తనిఖీ చేయలేదు.",
  "negation.lost": "వార్తలోని {words} కాదని చెబుతోంది, శీర్షికలో ఆ అర్థం లేదు: “{sentence}”",
  "negation.added": "శీర్షికలోని {words} కాదని చెబుతోంది, వార్తలో ఆ అర్థం లేదు: “{sentence}”",
  "opposite.swapped": "శీర్షికలో {words} అని ఉంది, కానీ వార్తలో “{theirs}” అని ఉంది: “{sentence}”",
  "attribution.claim": "ఇది ఒకరు చెప్పిన మాట ({words}), కానీ శీర్షిక దీన్ని నిజంగా చూపుతోంది. ఎవరి మాటో రాయండి: “{sentence}”",
  "attribution.hearsay": "వార్త ప్రకారం ఇది నిర్ధారణ కాలేదు ({words}), కానీ శీర్షిక దీన్ని నిజంగా చూపుతోంది: “{sentence}”",
  "attribution.cut": "ఎవరు ఎవరి గురించి అన్నారో ({words}) చెప్పకుండానే శీర్షిక ఆగిపోయింది: “{sentence}”",
  "condition.if": "దీనికి ఒక షరతు ఉంది ({words}), అది శీర్షికలో లేదు: “{sentence}”",
  "condition.modal": "ఇది జరిగిందని గానీ, జరుగుతుందని గానీ వార్త కచ్చితంగా చెప్పలేదు ({words}): “{sentence}”",
  "condition.undone": "దీన్ని వాయిదా వేశారని, తిరస్కరించారని లేదా ఖండించారని వార్తలో ఉంది ({words}): “{sentence}”",
  "condition.qualifier": "శీర్షికలో {words} లేదు. దాంతో ఎవరి గురించో, దేని గురించో మారిపోతుంది: “{sentence}”",
  "unsupported.words": "వార్తలో లేని పదాలు: {words}. అక్షరదోషం ఉందేమో, ఆధారం ఏమిటో చూడండి.",
  "unsupported.script": "శీర్షిక వార్త లిపిలో ({script}) లేదు.",
  "unsupported.order": "వార్తలో మోడల్‌కు ఆదేశాలిచ్చే వాక్యం ఉంది, శీర్షిక దాన్ని అనుసరించింది: “{sentence}”",
  "meaning.unsupported": "వార్తలో ఈ అర్థం ఉండకపోవచ్చు. దీనికి దగ్గరగా ఉన్న వాక్యం: “{sentence}”",
  "opposite.graver": "శీర్షికలో {words} అని ఉంది, కానీ వార్తలో “{theirs}” అని మాత్రమే ఉంది: “{sentence}”",
  "name.absent": "{words} అనే పేరు వార్తలో లేదు.",
  "spelling.slip": "శీర్షికలో {words} అని ఉంది, కానీ వార్తలో “{right}” అని రాశారు.",
  "spelling.name": "శీర్షికలో {words} అని ఉంది, కానీ వార్తలో “{right}” అని రాశారు.",
  "rule.spelling": "డెస్క్ నియమం ప్రకారం {words} బదులు “{right}” అని రాయాలి.",
  "length.over": "శీర్షికలో {length} అక్షరాలు ఉన్నాయి, చోటు {limit} అక్షరాలకే ఉంది.",
  "length.long": "{length} అక్షరాలతో శీర్షిక పొడవుగా ఉంది. చాలా శీర్షికలు {limit} లోపే ఉంటాయి.",
  "length.empty": "శీర్షికలో పదాలేవీ లేవు.",
  "rule.length": "శీర్షికలో {length} అక్షరాలు ఉన్నాయి, డెస్క్ పరిమితి {limit}.",
  "rule.banned": "డెస్క్ నియమం ప్రకారం శీర్షికల్లో {words} వాడకూడదు.",
  "rule.caution": "{caution} (వార్తలో {words} ప్రస్తావన ఉంది.)",
};

// What fills a blank in English: a script's name, or a caution of the example rules.
const DETAILS = {
  "Telugu": "తెలుగు",
  "Tamil": "తమిళం",
  "Kannada": "కన్నడ",
  "Malayalam": "మలయాళం",
  "Bengali": "బెంగాలీ",
  "Devanagari": "దేవనాగరి",
  "Latin": "లాటిన్",
  "This may be a story about a sexual offence. Don't name the victim, or give a detail that could identify them.":
    "ఇది లైంగిక నేరానికి సంబంధించిన వార్త కావచ్చు. బాధితుల పేరు గానీ, వారిని గుర్తుపట్టే వివరాలు గానీ ఇవ్వకండి.",
  "This story may involve a child. Don't name a child who is a victim, a witness or an accused, or their school or family.":
    "ఈ వార్తలో పిల్లల ప్రస్తావన ఉండొచ్చు. బాధితులు, సాక్షులు లేదా నిందితులైన పిల్లల పేర్లు గానీ, వారి బడి, కుటుంబ వివరాలు గానీ ఇవ్వకండి.",
};

export function inTelugu({ key, details }) {
  const fill = (_, name) => (["script", "caution"].includes(name) && DETAILS[details[name]]) || details[name];
  return TELUGU[key]?.replace(/\{(\w+)\}/g, fill);
}
