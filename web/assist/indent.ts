import { indentService } from "@codemirror/language";

/** A new line after the head of a role or a rule starts further in. Any other starts as the line above does. */
export const bodyIndent = indentService.of((context, position) => {
  const { text } = context.lineAt(position, -1);
  return /^[^%]*(::=?|:-)\s*$/.test(text) ? context.lineIndent(position, -1) + context.unit : undefined;
});
