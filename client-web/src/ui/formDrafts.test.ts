/** Tests of how forms and fields keep what is typed across a reload. */

import { h, render } from "preact";
import { act } from "preact/test-utils";
import { beforeEach, expect, test, vi } from "vitest";

/** A page as it is after a reload: only the browser's storage remains. */
async function loadPage(seat = "w1.anne") {
  vi.resetModules();
  const session = await import("../net/server");
  const dialogs = await import("./Dialog");
  const { NumberField, TextField, useDraft } = await import("./formFields");
  const { UnsavedNotice, useFieldDraft } = await import("./fieldDrafts");
  session.setSeatKey(seat);
  const root = document.createElement("div");

  function TokenForm({ token }: { token: { id: string; name: string; size: number } }) {
    const { bind, changes } = useDraft(token);
    const run = () => session.command("token.update", { id: token.id, ...changes() });
    return h(
      dialogs.FormDialog,
      { title: token.name, action: "Save", run },
      h(TextField, { label: "Name", ...bind("name") }),
      h(NumberField, { label: "Size", ...bind("size") }),
    );
  }
  function Notes(props: { saved: string; save: (text: string) => unknown }) {
    const draft = useFieldDraft({ id: "ada.notes", prose: true, ...props });
    const onInput = (event: Event) => draft.type((event.target as HTMLInputElement).value);
    return [
      h("input", { value: draft.text, onInput, onChange: draft.confirm }),
      h(UnsavedNotice, { draft }),
    ];
  }
  const inputs = () => [...root.querySelectorAll("input")];
  return {
    root,
    values: () => inputs().map(({ value }) => value),
    editToken: (id: string, size = 1) =>
      act(() => {
        dialogs.openDialog(h(TokenForm, { token: { id, name: "Orc", size } }));
        render(h(dialogs.Dialogs, null), root);
      }),
    showNotes: (saved: string, save = vi.fn()) =>
      act(() => render(h(Notes, { saved, save }), root)),
    type: (text: string, index = 0) =>
      act(() => {
        const input = Object.assign(inputs()[index] as HTMLInputElement, { value: text });
        input.dispatchEvent(new Event("input", { bubbles: true }));
      }),
    fire: (selector: string, type: string) =>
      act(() => void root.querySelector(selector)?.dispatchEvent(new Event(type))),
    press: (label: string) =>
      act(() =>
        [...root.querySelectorAll("button")]
          .find((button) => (button.getAttribute("aria-label") ?? button.textContent) === label)
          ?.click(),
      ),
  };
}

beforeEach(() => localStorage.clear());

test("a dialog gets back what was typed in it, over what others have changed since", async () => {
  let page = await loadPage();
  await page.editToken("orc");
  await page.type("Orc chief");
  page = await loadPage();
  await page.editToken("orc", 2);
  expect(page.values()).toEqual(["Orc chief", "2"]);
  await page.press("Discard");
  expect([page.values(), localStorage.length]).toEqual([["Orc", "2"], 0]);
});

test("a dialog's draft is for its own seat and its own token", async () => {
  const first = await loadPage();
  await first.editToken("orc");
  await first.type("Traitor");
  for (const [seat, token] of [
    ["w1.eloi", "orc"],
    ["w1.anne", "other orc"],
  ] as const) {
    const page = await loadPage(seat);
    await page.editToken(token);
    expect(page.values()).toEqual(["Orc", "1"]);
  }
});

test("a mistyped number comes back as one, and not as a missing value", async () => {
  let page = await loadPage();
  await page.editToken("orc");
  await page.type("big", 1);
  page = await loadPage();
  await page.editToken("orc");
  expect(page.root.querySelectorAll("[aria-invalid=true]")).toHaveLength(1);
});

test.each(["cancelled", "sent"])("a dialog that was %s leaves no draft", async (how) => {
  let page = await loadPage();
  await page.editToken("orc");
  await page.type("Orc chief");
  await (how === "sent" ? page.fire("form", "submit") : page.press("Cancel"));
  page = await loadPage();
  await page.editToken("orc");
  expect(page.values()).toEqual(["Orc", "1"]);
});

test("a field's text outlives a reload, and is saved on request", async () => {
  let page = await loadPage();
  await page.showNotes("Rope");
  await page.type("Rope, lamp");
  page = await loadPage();
  const save = vi.fn();
  await page.showNotes("Rope", save);
  expect([page.values(), page.root.textContent]).toEqual([["Rope, lamp"], "Not saved"]);
  await page.press("Save what I typed");
  expect([save.mock.calls, localStorage.length]).toEqual([[["Rope, lamp"]], 0]);
});

test("text that someone else saves meanwhile neither replaces mine nor is replaced unasked", async () => {
  const [page, save] = [await loadPage(), vi.fn()];
  await page.showNotes("Rope", save);
  await page.type("Rope, lamp");
  await page.showNotes("Rope, curse", save);
  await page.fire("input", "change");
  expect([page.values(), save.mock.calls]).toEqual([["Rope, lamp"], []]);
  expect(page.root.querySelector("blockquote")?.textContent).toBe("Rope, curse");
  await page.press("Replace with mine");
  expect(save.mock.calls).toEqual([["Rope, lamp"]]);
});
