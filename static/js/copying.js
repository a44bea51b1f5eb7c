// The recap's Copy and Print buttons.
import { $, say } from "./dom.js";

$("#copy").addEventListener("click", async () => {
  const text = $("#as-text textarea");
  let copied = true;
  try {
    await navigator.clipboard.writeText(text.value);
  } catch {
    // Plain http has no clipboard API, but a selection can still be copied.
    $("#as-text").open = true;
    text.select();
    text.setSelectionRange(0, text.value.length);
    copied = document.execCommand("copy");
  }
  say($("#copy"), copied ? "Copied" : "Copy the selected text");
});

$("#print").addEventListener("click", () => print());
