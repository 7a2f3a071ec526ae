# From the repository's root: docker build -f deploy/Dockerfile -t taintmap .
FROM node:22-slim AS build
WORKDIR /src
COPY . .
RUN npm ci --include=dev --ignore-scripts && npm run build

FROM node:22-slim
WORKDIR /app
COPY --from=build /src/package.json /src/LICENSE ./
COPY --from=build /src/dist ./dist
ENV NODE_ENV=production
# A number, so that Kubernetes can verify runAsNonRoot.
USER 65532:65532
EXPOSE 7373
ENTRYPOINT ["node", "/app/dist/taintmap.js"]
CMD ["serve", "--host", "0.0.0.0", "--port", "7373", "--read-only", "--no-uploads", "--no-open"]
