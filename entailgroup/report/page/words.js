// Finding and marking words, in any script.

const segmenter = new Intl.Segmenter("en", { granularity: "word" });

// Accents go, and Arabic and Hebrew vowel points. In Indic scripts the combining marks are the vowels.
const OPTIONAL_MARKS = /[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c2\u0640\u064b-\u065f\u0670]/g;
const fold = (text) => text.normalize("NFKD").replace(OPTIONAL_MARKS, "").toLowerCase();
const plain = (text) =>
  fold(text)
    .replace(/['’]s\b/g, "")
    .replace(/[^\p{L}\p{M}\p{N}\p{S}%]+/gu, " ")
    .trim();
const isWord = (segment) => /[\p{L}\p{N}\p{S}%]/u.test(segment);
const segmentsOf = (text) => Array.from(segmenter.segment(text), (found) => found.segment);
const wordsOf = (text) => segmentsOf(text).filter(isWord).map(fold);
const searchable = once(() => texts.map((text, item) => plain(`${text} ${outletOf(item)}`)));

// The text, with one mark around each run of words that pass test(folded word, its place).
function marked(text, test) {
  const runs = [];
  let place = 0;
  for (const segment of segmentsOf(text)) {
    const hit = isWord(segment) && test(fold(segment), place++);
    if (hit && runs.at(-1)?.text === " " && runs.at(-2)?.hit) runs.at(-2).text += runs.pop().text;
    if (runs.at(-1)?.hit === hit) runs.at(-1).text += segment;
    else runs.push({ hit, text: segment });
  }
  return runs.map((run) => (run.hit ? html("mark", run.text) : run.text));
}

// Marks the words that the other text lacks or, in "A beat B" against "B beat A", those that moved.
function markedAgainst(text, other) {
  const theirs = wordsOf(other);
  const [own, known] = [new Set(wordsOf(text)), new Set(theirs)];
  const reordered = own.size === known.size && theirs.every((word) => own.has(word));
  return marked(text, (word, place) => (reordered ? word !== theirs[place] : !known.has(word)));
}

// The item with that id, then those whose text and outlet hold every word and "quoted phrase" of the query.
function search(query) {
  const terms = (query.match(/["“”][^"“”]+["“”]|\S+/g) ?? []).map(plain);
  const named = itemNamed(query);
  const found = named < 0 ? [] : [named];
  searchable().forEach((text, item) => {
    if (item !== named && terms.every((term) => text.includes(term))) found.push(item);
  });
  return found;
}
