import { FormDialog, openDialog } from "./Dialog";

interface Question {
  title: string;
  text: string;
  action: string;
  run: () => unknown;
}

export function confirmAction({ text, ...question }: Question): void {
  openDialog(
    <FormDialog {...question} danger>
      <p>{text}</p>
    </FormDialog>,
  );
}
