# Build from the repository's root: docker build -f platform/deploy/Dockerfile .
FROM python:3.14-slim

WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . && useradd --create-home sceneloom

USER sceneloom
WORKDIR /home/sceneloom
ENV SCENELOOM_HOME=/home/sceneloom/data PYTHONUNBUFFERED=1
EXPOSE 8000
ENTRYPOINT ["sceneloom"]
CMD ["serve", "--host", "0.0.0.0"]
