/** The API reference, drawn by the Swagger UI that drf-spectacular-sidecar ships. */

import { csrfToken } from "./api.js";

/** @type {any} */ (window).SwaggerUIBundle({
  url: "/api/v1/schema",
  dom_id: "#reference",
  validatorUrl: null,
  defaultModelsExpandDepth: 0,
  requestInterceptor(/** @type {{headers: Record<string, string>}} */ request) {
    request.headers["X-CSRFToken"] = csrfToken();
    return request;
  },
});
