# Teams' own phrases.

ingest_here:
  en: "Attach the file with the paperclip (Upload from this device), and send `ingest` in the same message."
  ko: "클립 아이콘(이 장치에서 업로드)으로 파일을 첨부하고, 같은 메시지에 `ingest`라고 적어 보내 주세요."
ingest_in_personal_chat:
  en: "Teams gives bots no files in channels or group chats. Open a personal chat with me, attach the file there and send `ingest` with it."
  ko: "Teams는 채널이나 그룹 채팅의 파일을 봇에 전달하지 않습니다. 저와의 개인 채팅에서 파일을 첨부하고 `ingest`라고 보내 주세요."
choices: {en: "Buttons for the reply above", ko: "위 답변의 버튼"}
page: {en: "p. {page}", ko: "{page}쪽"}
ai_label: {en: "Written by AI.", ko: "AI가 작성했습니다."}

# Why a file could not be fetched
unnamed_file: {en: "The attached file", ko: "첨부 파일"}
file_withheld:
  en: "Teams did not hand it over. Upload it from your device in a personal chat with me"
  ko: "Teams가 파일을 전달하지 않았습니다. 저와의 개인 채팅에서 이 장치의 파일로 올려 주세요"
file_no_address:
  en: "Teams gave no address for it: upload it from your device"
  ko: "Teams가 파일 주소를 주지 않았습니다. 이 장치에서 업로드해 주세요"
file_elsewhere:
  en: "it is kept at {host}, which is not in TEAMS_FILE_ORIGINS"
  ko: "파일이 있는 곳({host})이 TEAMS_FILE_ORIGINS에 없습니다"
file_refused:
  en: "its download link has expired or was refused: send it again"
  ko: "다운로드 링크가 만료되었거나 거부되었습니다. 다시 보내 주세요"
file_gone:
  en: "Teams no longer has it: send it again"
  ko: "Teams에 더 이상 없는 파일입니다. 다시 보내 주세요"
file_web_page:
  en: "Teams gave me a sharing page instead of the file, as its phone app can: upload it from a computer"
  ko: "Teams가 파일 대신 공유 페이지를 보냈습니다. 휴대폰 앱에서 생길 수 있는 일이니 컴퓨터에서 올려 주세요"
file_interrupted:
  en: "it could not be downloaded from Teams: send it again"
  ko: "Teams에서 파일을 내려받지 못했습니다. 다시 보내 주세요"

# Sending a file
consent:
  en: "Allow me to save this file in your OneDrive."
  ko: "이 파일을 OneDrive에 저장하도록 허용해 주세요."
sent_privately:
  en: "Teams lets me send files only in a personal chat, so the file is waiting for you there."
  ko: "Teams에서는 개인 채팅으로만 파일을 보낼 수 있어, 개인 채팅으로 보내 드렸습니다."
consent_expired:
  en: "I no longer have that file. Please ask for it again."
  ko: "파일의 보관 기간이 지났습니다. 다시 요청해 주세요."
upload_failed:
  en: "I could not save the file in your OneDrive. Press Allow to try again."
  ko: "OneDrive에 파일을 저장하지 못했습니다. 허용을 다시 눌러 주세요."
upload_elsewhere:
  en: "I did not save the file, because your OneDrive is at `{host}`, which is not in `TEAMS_FILE_ORIGINS`."
  ko: "OneDrive 주소(`{host}`)가 `TEAMS_FILE_ORIGINS`에 없어 파일을 저장하지 않았습니다."
