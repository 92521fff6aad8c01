/** The first `count` characters. `String.slice` could cut one in two. */
export const clipped = (text: string, count: number) => [...text].slice(0, count).join("");
