/** Characters as files: importing and exporting a sheet. */

import { registerKit } from "../../state/registry";
import { isGm } from "../../state/session";
import { importCharacter, isCharacterFile } from "./importAndExport";

export * from "./en";
export * from "./fr";

registerKit({
  async receiveFile(file, _, send) {
    // A player has no other use for a JSON file, and so is told what is wrong with it.
    const taken = (await isCharacterFile(file)) || (!isGm.value && /\.json$/i.test(file.name));
    if (taken) await importCharacter(file, send);
    return taken;
  },
});
