// The service writes its messages for users of the API. These put them in the page's words.

/** @import { Field } from "./fields.js" */

/** @param {string} message */
const sentencesOf = (message) => message.split(/(?<=[.?]) (?=[A-Z])/);

/**
 * What happened, without the advice that follows, for where the page has a button instead.
 * @param {string} message
 */
export const gist = (message) => sentencesOf(message)[0];

/**
 * Leaves out advice for a terminal, and calls options by the labels of their fields.
 * @param {string} message
 * @param {Pick<Field, "name" | "label" | "choices">[]} fields
 */
export function inPageWords(message, fields) {
  const kept = sentencesOf(message).filter((sentence) => !/\bcurl\b/.test(sentence));
  const mentions = /[Tt]he option (\w+)|(\w+)=(\S*[^\s.,])|\b(\w+_ms)\b/g;
  return (kept.join(" ") || message).replace(mentions, (words, named, set, value, bare) => {
    const field = fields.find(({ name }) => name === (named ?? set ?? bare));
    if (!field) return words;
    const choices = Array.isArray(field.choices) ? field.choices : [];
    const shown = choices.find(([choice]) => choice === value)?.[1] ?? value;
    return shown ? `“${field.label}: ${shown}”` : `“${field.label}”`;
  });
}
