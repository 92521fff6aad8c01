/** Renders a note's markup tree as elements. Its strings only ever become text, never HTML. */

import { Lock } from "lucide";
import { type ComponentChild, h } from "preact";
import { t } from "../../i18n";
import type { Markup, NoteView } from "../../net/protocol";
import { Icon } from "../../ui/Icon";
import { linkify } from "../../ui/linkify";

type MarkupNodes = NoteView["body"];

const INLINE_TAGS: Markup["tag"][] = ["em", "strong", "s", "code", "a", "secret"];

export function plainTextOf(body: MarkupNodes): string {
  const textOf = (node: MarkupNodes[number]) =>
    typeof node === "string"
      ? node
      : plainTextOf(node.children) + (INLINE_TAGS.includes(node.tag) ? "" : " ");
  return body.map(textOf).join("");
}

function renderNodes(body: MarkupNodes, literal = false): ComponentChild[] {
  return body.map((node) => {
    if (typeof node === "string") return literal ? node : linkify(node);
    return renderElement(
      node,
      renderNodes(node.children, literal || ["a", "code", "pre"].includes(node.tag)),
    );
  });
}

function renderElement({ tag, value }: Markup, children: ComponentChild[]): ComponentChild {
  if (tag === "secret" || tag === "secret_block") {
    return h(tag === "secret" ? "span" : "div", { class: "gm-only" }, [
      <small key="mark">
        <Icon icon={Lock} />
        <span class={tag === "secret" ? "sr-only" : ""}>{t("note.secret")} </span>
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

export function NoteBody({ body }: { body: MarkupNodes }) {
  return <div class="prose">{renderNodes(body)}</div>;
}
