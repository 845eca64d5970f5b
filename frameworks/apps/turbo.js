// Turbo takes over every form of a page that loads it.
import "@hotwired/turbo";
