/** A style sheet is imported only so that it is bundled. */
declare module "*.css";
