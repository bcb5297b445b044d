import { indentService } from "@codemirror/language";

const OPENS_BODY = /^[^%]*(::=?|:-)\s*$/;
const ENDS_CLAUSE = /^[^%]*\.\s*(%.*)?$/;
const LONGEST_BODY = 200;

/** The body of a role or a rule starts further in than its head, and what follows it does not. */
export const bodyIndent = indentService.of((context, position) => {
  let line = context.lineAt(position, -1);
  if (OPENS_BODY.test(line.text)) return context.lineIndent(position, -1) + context.unit;
  if (!ENDS_CLAUSE.test(line.text)) return undefined;
  for (let count = 0; count < LONGEST_BODY && line.from > 0; count++) {
    line = context.lineAt(line.from - 1, -1);
    if (OPENS_BODY.test(line.text)) return context.lineIndent(line.from, 1);
    if (ENDS_CLAUSE.test(line.text)) break;
  }
  return undefined;
});
