// The matrix's search: which cases a query finds, and which rule is most about it.
"use strict";
/* exported searchWords, isFound, relevance */

/**
 * The words of a query. People search for code as they write it, so `event.respondWith()` is
 * `respondwith`, and `<select multiple>` is `select` and `multiple`.
 * @param {string} query
 */
function searchWords(query) {
  const withoutReceivers = query.toLowerCase().replace(/[a-z_$][\w$]*\??\.(?=[a-z_$])/g, "");
  const words = withoutReceivers.match(/[\p{L}\p{N}_]+(?:[-.][\p{L}\p{N}_]+)*/gu);
  // A query of nothing but punctuation is meant literally.
  return words ?? query.split(/\s+/).filter(Boolean);
}

/**
 * @param {string[]} words
 * @param {...string} texts
 */
function mentions(words, ...texts) {
  const text = texts.join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}

/**
 * @param {string[]} words
 * @param {Rule} rule
 * @param {Case} each
 */
function isFound(words, rule, each) {
  return mentions(words, rule.feature, rule.id, rule.text, each.topic, each.id, each.title);
}

/**
 * Higher for a rule that is more about the words. Equal rules keep the suite's order, in which a
 * feature's main rule is first.
 * @param {string[]} words
 * @param {Rule} rule
 */
function relevance(words, rule) {
  const signs = [
    rule.id.toLowerCase() === words.join("-"),
    mentions(words, rule.feature),
    mentions(words, rule.id, rule.text),
    rule.level === "documented",
  ];
  // Each sign outweighs all that follow it.
  return signs.reduce((sum, sign) => sum * 2 + Number(sign), 0);
}
