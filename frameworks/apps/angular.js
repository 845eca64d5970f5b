// An Angular Signal Form, `order`, with the template in the page's <script type=text/html>.
// <app-root data-tool=NAME> makes Angular register it as a tool.
// `window.app` shows the model, what the form's action received, and the errors that nothing caught.

// First, since it compiles Angular's own packages and the template in the page.
import "@angular/compiler";
import { Component, ErrorHandler, provideBrowserGlobalErrorListeners, signal } from "@angular/core";
import { form, FormField, FormRoot, provideExperimentalWebMcpForms, required } from "@angular/forms/signals";
import { bootstrapApplication } from "@angular/platform-browser";

const name = document.querySelector("app-root")?.getAttribute("data-tool");
const app = {
  model: signal({ item: "", count: 1, gift: false, size: "s" }),
  submitted: /** @type {unknown[]} */ ([]),
  errors: /** @type {string[]} */ ([]),
};
Object.assign(window, { app });

class Order {
  order = form(app.model, (path) => required(path.item, { message: "Name an item." }), {
    experimentalWebMcpTool: name ? { name, description: "From Angular" } : undefined,
    submission: { action: async () => void app.submitted.push(app.model()) },
  });
}

const template = document.querySelector('script[type="text/html"]')?.textContent ?? "";
Component({ selector: "app-root", imports: [FormField, FormRoot], template })(Order);

const handleError = (/** @type {Error} */ error) => app.errors.push(error.name);
bootstrapApplication(Order, {
  providers: [
    provideExperimentalWebMcpForms(),
    provideBrowserGlobalErrorListeners(),
    { provide: ErrorHandler, useValue: { handleError } },
  ],
});
