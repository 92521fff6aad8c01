/** Tells map files from pictures, and finds which picture of a drop goes with which map. */

const MAX_BYTES_READ = 1_000_000;
const MAP_KEY = /"(resolution|line_of_sight|walls|gridType|tokenVision)"\s*:/;
const PATH = /"(?:img|src|image)"\s*:\s*"([^"]{1,1000})"/g;

export interface MapFile {
  file: File;
  /** The start of its text. */
  start: string;
}

export interface PictureFile {
  file: File;
  width: number;
  height: number;
}

/** Reads a picture's size without decoding it, which may be slow. Gives null for any other file. */
export function asPicture(file: File): Promise<PictureFile | null> {
  const image = new Image();
  return new Promise<PictureFile | null>((resolve) => {
    image.onload = () => resolve({ file, width: image.naturalWidth, height: image.naturalHeight });
    image.onerror = () => resolve(null);
    image.src = URL.createObjectURL(file);
  }).finally(() => URL.revokeObjectURL(image.src));
}

/** Reads the start of a file's text, without the zeros that UTF-16 puts beside plain letters. */
export const readStart = async (file: File) =>
  (await file.slice(0, MAX_BYTES_READ).text()).replaceAll("\0", "");

/** Reads the start of a Universal VTT map or a Foundry scene. Gives null for any other file. */
export async function asMap(file: File): Promise<MapFile | null> {
  const start = await readStart(file);
  const isMap = /^[\s\uFEFF\uFFFD]*\{/.test(start) && MAP_KEY.test(start);
  return isMap || /\.(dd2|u|df2)vtt$/i.test(file.name) ? { file, start } : null;
}

/** Guesses a picture's use: token art is small and square, and maps are large. */
export function likelyUse({ width, height }: PictureFile): "token" | "map" | "either" {
  const longest = Math.max(width, height);
  const aspectRatio = longest / Math.min(width, height);
  if (longest > (aspectRatio > 2 ? 1024 : 2048)) return "map";
  return longest <= 512 && aspectRatio < 1.25 ? "token" : "either";
}

/** Returns a file's name without its folder, its extension, or what a path does to its spelling. */
function stem(path: string): string {
  const name = (path.split(/[/\\]/).at(-1) ?? "").replace(/\.\w+$/, "");
  const decoded = new URLSearchParams(`name=${name.replaceAll("&", "")}`).get("name") ?? name;
  return decoded
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** The picture that was found for a map. */
export interface Match {
  picture: PictureFile;
  /** The map names it, or has its name, so it is that map's picture even if not needed. */
  certain: boolean;
}

/** Pairs each map with the largest picture that it names, or else with the only one left. */
export function matchPictures(maps: MapFile[], pictures: PictureFile[]): Map<MapFile, Match> {
  const matches = new Map<MapFile, Match>();
  const large = pictures.filter((picture) => likelyUse(picture) !== "token");
  const candidates = (pictures.length > 1 ? large : pictures).toSorted(
    (a, b) => b.width * b.height - a.width * a.height,
  );
  for (const map of maps) {
    const paths = [map.file.name, ...[...map.start.matchAll(PATH)].map(([, path = ""]) => path)];
    const stems = new Set(paths.map(stem).filter(Boolean));
    const picture = candidates.find(({ file }) => stems.has(stem(file.name)));
    if (picture) matches.set(map, { picture, certain: true });
  }
  const taken = new Set([...matches.values()].map(({ picture }) => picture));
  const [map, otherMap] = maps.filter((map) => !matches.has(map));
  const [picture, otherPicture] = candidates.filter((picture) => !taken.has(picture));
  if (map && picture && !otherMap && !otherPicture) matches.set(map, { picture, certain: false });
  return matches;
}
