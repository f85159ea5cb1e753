FROM node:22-slim AS build
WORKDIR /src
COPY . .
RUN npm ci --ignore-scripts
RUN TOKENBILL_STANDALONE=1 NEXT_TELEMETRY_DISABLED=1 npx next build
RUN cp -r .next/static .next/standalone/.next/static && cp -r public .next/standalone/

FROM node:22-slim
WORKDIR /app
COPY --from=build --chown=node /src/.next/standalone .
ENV NODE_ENV=production HOSTNAME=0.0.0.0 PORT=3000
USER node
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then((r) => process.exit(r.ok ? 0 : 1))"]
CMD ["node", "server.js"]
