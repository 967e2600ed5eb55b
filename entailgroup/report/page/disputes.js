// A dispute with its sides, and a statement with those who make it.

const DISPUTE_KINDS = { figure: "rival figures", denial: "denied", other: "disputed", update: "update, latest first" };
const NAMED_OUTLETS = 6;

function backers({ members, outlets, first_date }) {
  const more = outlets.length > NAMED_OUTLETS ? ` and ${number(outlets.length - NAMED_OUTLETS)} more` : "";
  const parts = [count(members.length, noun), outlets.slice(0, NAMED_OUTLETS).join(", ") + more];
  return [...parts, members.length > 1 && first_date && `first on ${first_date}`].filter(Boolean).join(" · ");
}

// The one who says it, and the others behind a button.
function said(saying, content = saying.text) {
  const row = (item) => sentence(item, item === saying.members[0] ? content : undefined);
  return html("div.saying", html("p.backers", backers(saying)), paged(saying.members, row, 1));
}

function disputeCard(dispute) {
  function side(own, at) {
    const wanted = new Set(wordsOf(own.figure));
    const rival = dispute.sides[at ? 0 : 1].text;
    return said(own, wanted.size ? marked(own.text, (word) => wanted.has(word)) : markedAgainst(own.text, rival));
  }
  const tone = isUpdate(dispute) ? "" : "conflict";
  const event = (levelNamed("event") ?? facts).groupOf[dispute.sides[0].members[0]];
  return html(
    `div.card.pair.${tone}`,
    html("div.meta", html(`span.relation.${tone}`, DISPUTE_KINDS[dispute.kind]), !isLone(event) && trail([event])),
    html("div.sides", dispute.sides.map(side)),
  );
}

const statementCard = (statement) => html("div.card", said(statement));
