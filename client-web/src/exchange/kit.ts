import type { Kit } from "../kits";
import { TilingNotice } from "./TilingNotice";

export const exchangeKit: Kit = { Notice: TilingNotice };
