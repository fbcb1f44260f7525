ingest_here:
  en: "Attach the PDF with the paperclip (Upload from this device), and send `ingest` in the same message."
  ko: "클립 아이콘(이 장치에서 업로드)으로 PDF를 첨부하고, 같은 메시지에 `ingest`라고 적어 보내 주세요."
ingest_in_personal_chat:
  en: "Teams gives bots no files in channels or group chats. Open a personal chat with me, attach the PDF there and send `ingest` with it."
  ko: "Teams는 채널이나 그룹 채팅의 파일을 봇에 전달하지 않습니다. 저와의 개인 채팅에서 PDF를 첨부하고 `ingest`라고 보내 주세요."
choices: {en: "Buttons for the reply above", ko: "위 답변의 버튼"}
page: {en: "p. {page}", ko: "{page}쪽"}
