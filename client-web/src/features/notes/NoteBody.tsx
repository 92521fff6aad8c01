/** A note's tree as elements. Its strings only ever become text. */

import { Lock } from "lucide";
import { type ComponentChild, h } from "preact";
import { t } from "../../i18n";
import type { Markup, NoteView } from "../../net/protocol";
import { Icon } from "../../ui/Icon";
import { linkify } from "../../ui/linkify";

type Body = NoteView["body"];

const INLINE: Markup["tag"][] = ["em", "strong", "s", "code", "a", "secret"];

export function wordsOf(body: Body): string {
  const words = (one: Body[number]) =>
    typeof one === "string" ? one : wordsOf(one.children) + (INLINE.includes(one.tag) ? "" : " ");
  return body.map(words).join("");
}

function drawn(body: Body, literal = false): ComponentChild[] {
  return body.map((one) => {
    if (typeof one === "string") return literal ? one : linkify(one);
    return element(one, drawn(one.children, literal || ["a", "code", "pre"].includes(one.tag)));
  });
}

function element({ tag, value }: Markup, children: ComponentChild[]): ComponentChild {
  if (tag === "secret" || tag === "secret_block") {
    return h(tag === "secret" ? "span" : "div", { class: "gm-only" }, [
      <small key="mark">
        <Icon icon={Lock} />
        <span class={tag === "secret" ? "unseen" : ""}>{t("note.secret")} </span>
      </small>,
      children,
    ]);
  }
  if (tag === "a") {
    return h("a", { href: value ?? "", target: "_blank", rel: "noopener noreferrer" }, children);
  }
  if (tag === "ol") return <ol start={Number(value ?? 1)}>{children}</ol>;
  if (tag === "th" || tag === "td") return h(tag, { style: { textAlign: value } }, children);
  // The page's own title is above them all, whatever level a note begins at.
  if (/^h\d$/.test(tag)) return <h3 class={tag}>{children}</h3>;
  return h(tag, null, children);
}

export function NoteBody({ body }: { body: Body }) {
  return <div class="prose">{drawn(body)}</div>;
}
