/** Tests how map files are recognised and paired with their pictures. */

import { expect, test } from "vitest";
import { asMap, type MapFile, matchPictures, type PictureFile } from "./fileDetection";

const map = (name: string, src = ""): MapFile => ({
  file: new File([], name),
  start: JSON.stringify({ background: { src }, tokens: [{ texture: { src: "art/orc.png" } }] }),
});
const picture = (name: string, side = 3000): PictureFile => ({
  file: new File([], name),
  width: side,
  height: side,
});

function matched(maps: MapFile[], pictures: PictureFile[]) {
  const matches = matchPictures(maps, pictures);
  return maps.map((map) => matches.get(map)?.picture.file.name);
}

test("each map takes the picture that it names, or that has its name", () => {
  const maps = [map("a.json", "worlds/w/Cave%20d%C3%A9mon.webp"), map("Inn.json")];
  const pictures = [picture("orc.png", 1000), picture("inn.JPG"), picture("Cave démon.webp")];
  expect(matched(maps, pictures)).toEqual(["Cave démon.webp", "inn.JPG"]);
});

test("one map takes the one picture that could be a map, whatever its name", () => {
  expect(matched([map("a.json")], [picture("x.png", 300)])).toEqual(["x.png"]);
  expect(matched([map("a.json")], [picture("orc.png", 300), picture("x.png")])).toEqual(["x.png"]);
});

test("nothing is guessed among several", () => {
  expect(matched([map("a.json")], [picture("x.png"), picture("y.png")])).toEqual([undefined]);
  expect(matched([map("a.json"), map("b.json")], [picture("x.png")])).toEqual([
    undefined,
    undefined,
  ]);
});

test("a map is known by its keys, in UTF-16 too, and a character is not one", async () => {
  const wide = Uint16Array.from('\uFEFF{"walls": []}', (letter) => letter.charCodeAt(0));
  expect(await asMap(new File([wide], "scene.txt"))).not.toBeNull();
  expect(await asMap(new File(['{"format": "tabard-character"}'], "a.json"))).toBeNull();
});
