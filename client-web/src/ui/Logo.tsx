/** Tabard's logo. */

/** Shows the page's icon, whose address the build has already put in the head. */
export function Logo() {
  const icon = document.querySelector<HTMLLinkElement>("link[rel=icon]");
  return <img class="logo" src={icon?.href} alt="" />;
}
