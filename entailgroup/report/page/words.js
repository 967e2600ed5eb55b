// Finding and marking words, in any script.

const segmenter = new Intl.Segmenter("en", { granularity: "word" });

// Only Latin-style accents go: in Indic scripts the combining marks are the vowels.
const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const isWord = (segment) => /[\p{L}\p{N}\p{S}%]/u.test(segment);
const segmentsOf = (text) => Array.from(segmenter.segment(text), (found) => found.segment);
const wordsOf = (text) => segmentsOf(text).filter(isWord).map(fold);
const foldedTexts = once(() => texts.map(fold));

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

// The sentence with that id, then those that hold every word of the query.
function search(query) {
  const terms = fold(query).split(/\s+/);
  const named = ids.indexOf(query);
  const found = named < 0 ? [] : [named];
  foldedTexts().forEach((text, item) => {
    if (item !== named && terms.every((term) => text.includes(term))) found.push(item);
  });
  return found;
}
