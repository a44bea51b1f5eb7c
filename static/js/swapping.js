// Reordering seats: giving a seat to a player gives their old seat to whoever had this one.
import { $$ } from "./dom.js";

const seats = $$("select[name^=seat-]");
let before = seats.map((seat) => seat.value);

seats.forEach((seat, at) => {
  seat.addEventListener("change", () => {
    const other = seats.find((each) => each !== seat && each.value === seat.value);
    if (other) other.value = before[at];
    before = seats.map((each) => each.value);
  });
});
