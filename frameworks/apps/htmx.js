// htmx takes over the forms that have its attributes.
import "htmx.org";
