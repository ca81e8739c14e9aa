export { END, ITEMS, PICTURES, TAKEN } from "./columns";
export { compose } from "./compose";
