// The page for a phone that can't get in.
import { offerEarlierAddresses } from "./carrying.js";

offerEarlierAddresses();
