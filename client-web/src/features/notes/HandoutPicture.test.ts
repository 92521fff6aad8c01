import { h, render } from "preact";
import { act } from "preact/test-utils";
import { afterEach, expect, test, vi } from "vitest";
import { addWords } from "../../i18n/catalogue";
import { en } from "./en";
import { HandoutPicture } from "./HandoutPicture";

addWords({ en });

afterEach(() => void vi.useRealTimers());

test.each(["load", "error"])("a slow picture has a progress bar until its %s", async (event) => {
  vi.useFakeTimers();
  const root = document.createElement("div");
  await act(() => render(h(HandoutPicture, { picture: "a.png", name: "Letter" }), root));
  expect(root.querySelector("progress")).toBeNull();
  await act(() => void vi.advanceTimersByTime(300));
  expect(root.querySelector("label:has(progress)")?.textContent).toBe("Loading the picture…");
  await act(() => void root.querySelector("img")?.dispatchEvent(new Event(event)));
  expect(root.querySelector("progress")).toBeNull();
});
