AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Conquest, turn-based war games on a board carved from the week's news

# `conquest play` reads this file too: routes, triggers, schedules, headers and permissions are stated only here.

Parameters:
  TimeZone:
    Type: String
    Default: UTC
    AllowedPattern: "UTC|[A-Z][A-Za-z]+(/[A-Za-z0-9_+-]+){1,2}"
    ConstraintDescription: must be an IANA time zone, such as Europe/Lisbon
    Description: The time zone in which days start at midnight and weeks start on Saturday
  DomainName:
    Type: String
    Default: ""
    AllowedPattern: "([a-z0-9-]+(\\.[a-z0-9-]+)+)?"
    Description: The site's own host name, in lower case. Empty uses CloudFront's
  CertificateArn:
    Type: String
    Default: ""
    AllowedPattern: "(arn:aws:acm:us-east-1:.+)?"
    Description: A certificate for DomainName, which CloudFront requires to be in us-east-1
  MailFrom:
    Type: String
    Default: ""
    AllowedPattern: "([^@ ]+@[^@ ]+)?"
    Description: An address at a domain that SES signs with DKIM. Empty turns mail off
  InviteOnly:
    Type: String
    Default: "false"
    AllowedValues: ["true", "false"]
    Description: Whether a new account needs the invitation link of a table, a club or the operator
  AlarmEmail:
    Type: String
    Default: ""
    AllowedPattern: "([^@ ]+@[^@ ]+)?"
    Description: The recipient of alarm and budget notifications. Empty sends none
  MonthlyBudget:
    Type: Number
    Default: 20
    MinValue: 1
    Description: US dollars a month, for the whole account, above which AlarmEmail is notified. `make deploy` applies it
  DueConcurrency:
    Type: Number
    Default: 2
    MinValue: 2
    MaxValue: 1000
    Description: How many due wars are processed at once. The default fits a new account's 10 concurrent executions
  NewsFeeds:
    Type: String
    Default: ""
    Description: RSS feeds to fall back on, separated by commas, or "none". Empty uses the built-in list
  RestoredTableStreamArn:
    Type: String
    Default: ""
    AllowedPattern: "(arn:[a-z-]+:dynamodb:[a-z0-9-]+:[0-9]{12}:table/[^/]+/stream/.+)?"
    Description: The stream of a table restored from a backup, to use that table in place of the stack's own

Rules:
  DomainNeedsCertificate:
    RuleCondition: !Not [!Equals [!Ref DomainName, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref CertificateArn, ""]]
        AssertDescription: DomainName needs CertificateArn

Conditions:
  HasDomain: !Not [!Equals [!Ref DomainName, ""]]
  HasMail: !Not [!Equals [!Ref MailFrom, ""]]
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]
  IsRestored: !Not [!Equals [!Ref RestoredTableStreamArn, ""]]

Globals:
  Function:
    Runtime: python3.13
    Architectures: [arm64]
    CodeUri: functions
    Layers: [!Ref Layer]
    MemorySize: 1024
    Timeout: 25
    # Lambda's system logs for a successful invocation would cost nearly as much as the invocation.
    LoggingConfig: { LogGroup: !Ref Logs, LogFormat: JSON, SystemLogLevel: WARN }
    Environment:
      Variables:
        TABLE_NAME: !If [IsRestored, !Select [1, !Split [/, !Ref RestoredTableStreamArn]], !Ref Table]
        SITE_BUCKET: !Ref SiteBucket
        SETUP_QUEUE_URL: !Ref SetupQueue
        DEADLINE_QUEUE_URL: !Ref DeadlineQueue
        DUE_QUEUE_URL: !Ref DueQueue
        ACCOUNT_JOB_QUEUE_URL: !Ref ErrandQueue
        HISTORY_QUEUE_URL: !Ref HistoryQueue
        ADMIN_QUEUE_URL: !Ref AdminQueue
        LOBBY_QUEUE_URL: !Ref LobbyQueue
        ALERT_QUEUE_URL: !Ref AlertQueue
        SOCKET_ENDPOINT: !Sub https://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/ws
        PARAMETER_PREFIX: !Sub /conquest/${AWS::StackName}
        SITE_DOMAIN: !Ref DomainName # A change replaces the warm functions, which would keep the old origin.
        TIME_ZONE: !Ref TimeZone
        INVITE_ONLY: !Ref InviteOnly
        MAIL_FROM: !Ref MailFrom
        MAIL_CONFIGURATION_SET: !If [HasMail, !Ref MailConfiguration, ""]
        ORIGIN_SECRET: !Sub "{{resolve:secretsmanager:${OriginSecret}}}"
        POWERTOOLS_SERVICE_NAME: !Ref AWS::StackName
        POWERTOOLS_METRICS_NAMESPACE: Conquest

Resources:
  # ---- Storage ----

  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - { AttributeName: pk, AttributeType: S }
        - { AttributeName: sk, AttributeType: S }
        - { AttributeName: list_key, AttributeType: S }
        - { AttributeName: list_order, AttributeType: S }
        - { AttributeName: due_shard, AttributeType: S }
        - { AttributeName: due_at, AttributeType: N }
      KeySchema:
        - { AttributeName: pk, KeyType: HASH }
        - { AttributeName: sk, KeyType: RANGE }
      GlobalSecondaryIndexes:
        - IndexName: listing
          KeySchema:
            - { AttributeName: list_key, KeyType: HASH }
            - { AttributeName: list_order, KeyType: RANGE }
          Projection: { ProjectionType: INCLUDE, NonKeyAttributes: [summary] }
        - IndexName: due
          KeySchema:
            - { AttributeName: due_shard, KeyType: HASH }
            - { AttributeName: due_at, KeyType: RANGE }
          Projection: { ProjectionType: KEYS_ONLY }
      # Keys only: consumers re-read the table, and no secret enters the stream.
      StreamSpecification: { StreamViewType: KEYS_ONLY }
      TimeToLiveSpecification: { AttributeName: expires_at, Enabled: true }
      PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true }

  SiteBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      PublicAccessBlockConfiguration:
        { BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true }

  Logs:
    Type: AWS::Logs::LogGroup
    Properties: { RetentionInDays: 30 }

  # A parameter with a fixed name: referencing the distribution in a function's environment is a circular dependency.
  SiteOrigin:
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /conquest/${AWS::StackName}/origin
      Type: String
      Value: !Sub https://${Distribution.DomainName}

  # CloudFront sends it with each request, so that a function can trust the viewer's address.
  OriginSecret:
    Type: AWS::SecretsManager::Secret
    Properties:
      GenerateSecretString: { PasswordLength: 40, ExcludePunctuation: true }

  # ---- Queues. Each visibility timeout is six times its consumer's timeout, as AWS recommends. ----

  DeadLetters:
    Type: AWS::SQS::Queue
    Properties: { MessageRetentionPeriod: 1209600 }

  SetupQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 360
      RedrivePolicy: { deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 5 }

  DeadlineQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 360
      RedrivePolicy: { deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 5 }

  DueQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 360
      RedrivePolicy: { deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 5 }

  # Account jobs. A new logical ID would replace the queue, and lose the renames and deletions waiting in it.
  ErrandQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 1800
      RedrivePolicy: { deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 5 }

  HistoryQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 720
      RedrivePolicy: { deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 5 }

  AdminQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 900
      RedrivePolicy: { deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 5 }

  LobbyQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 150
      RedrivePolicy: { deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 5 }

  AlertQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 360
      RedrivePolicy: { deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 5 }

  # ---- Permissions that several functions share, by job. An item's partition key begins with its kind. ----

  AllItemsPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem, dynamodb:DeleteItem]
            Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]

  # For renaming and deleting accounts.
  AccountJobsPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: dynamodb:BatchWriteItem
            Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
          - Effect: Allow
            Action: [s3:GetObject, s3:PutObject]
            Resource: [!Sub "${SiteBucket.Arn}/players/*", !Sub "${SiteBucket.Arn}/seasons/*"]
          - { Effect: Allow, Action: sqs:SendMessage, Resource: [!GetAtt DeadlineQueue.Arn, !GetAtt DueQueue.Arn, !GetAtt AlertQueue.Arn] }

  ListingIndexPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: dynamodb:Query
            Resource: !Sub
              - ${Arn}/index/listing
              - Arn: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]

  # The day's weather is stored by the first function that requests it.
  NewsItemsPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:Query, dynamodb:PutItem]
            Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
            Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [NEWS#*] } }

  StreamReadPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:DescribeStream, dynamodb:GetRecords, dynamodb:GetShardIterator]
            Resource: !If [IsRestored, !Ref RestoredTableStreamArn, !GetAtt Table.StreamArn]
          - { Effect: Allow, Action: dynamodb:ListStreams, Resource: "*" }
          - { Effect: Allow, Action: sqs:SendMessage, Resource: !GetAtt DeadLetters.Arn }

  TurnResolutionPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          # One statement, since a war's ending is one transaction, whose keys IAM may evaluate together.
          - Effect: Allow
            Action: [dynamodb:PutItem, dynamodb:DeleteItem]
            Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
            Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [WAR#*, SEATS#*] } }
          - Effect: Allow
            Action: dynamodb:BatchGetItem
            Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
            Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [EARNINGS#*] } }
          - { Effect: Allow, Action: sqs:SendMessage, Resource: !GetAtt DeadlineQueue.Arn }

  # A conditional PUT needs GetObject, and HEAD tells "missing" from "forbidden" only with ListBucket.
  WarPublishingPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:Query, dynamodb:PutItem]
            Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
            Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [WAR#*] } }
          - { Effect: Allow, Action: [s3:GetObject, s3:PutObject], Resource: !Sub "${SiteBucket.Arn}/wars/*" }
          - { Effect: Allow, Action: sqs:SendMessage, Resource: !GetAtt HistoryQueue.Arn }
          - { Effect: Allow, Action: s3:ListBucket, Resource: !GetAtt SiteBucket.Arn }

  # Marco's chat messages, season credit, and the jobs that a war change queues.
  WarSideEffectsPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem]
            Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
            Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [WAR#*, CLUB#*, TOURNAMENT#*, PLAYER#*, TALKER#*, GROUP#*, SEASONS] } }
          - Effect: Allow # To queue no alert for a table where nobody has turned alerts on.
            Action: dynamodb:BatchGetItem
            Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
            Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [ALERTS#*] } }
          - Effect: Allow
            Action: dynamodb:UpdateItem
            Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
            Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [WAR#*] } }
          - Effect: Allow
            Action: [s3:GetObject, s3:PutObject]
            Resource: [!Sub "${SiteBucket.Arn}/players/*", !Sub "${SiteBucket.Arn}/seasons/*"]
          - { Effect: Allow, Action: sqs:SendMessage, Resource: [!GetAtt SetupQueue.Arn, !GetAtt DueQueue.Arn, !GetAtt LobbyQueue.Arn, !GetAtt AlertQueue.Arn] }

  WebsocketBroadcastPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:Query, dynamodb:DeleteItem]
            Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
            Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [WATCH#*] } }
          - Effect: Allow
            Action: execute-api:ManageConnections
            Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/ws/POST/@connections/*

  DailyJobPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - { Effect: Allow, Action: s3:PutObject, Resource: !Sub "${SiteBucket.Arn}/daily/maps/*" }
          - { Effect: Allow, Action: sqs:SendMessage, Resource: !GetAtt LobbyQueue.Arn }

  # Scanning all wars, and writing or deleting any file.
  RepublishPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: dynamodb:Scan
            Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
          - { Effect: Allow, Action: [s3:GetObject, s3:PutObject, s3:DeleteObject], Resource: !Sub "${SiteBucket.Arn}/*" }
          - { Effect: Allow, Action: s3:ListBucket, Resource: !GetAtt SiteBucket.Arn }
          - { Effect: Allow, Action: sqs:SendMessage, Resource: [!GetAtt SetupQueue.Arn, !GetAtt DueQueue.Arn, !GetAtt DeadlineQueue.Arn, !GetAtt HistoryQueue.Arn, !GetAtt AdminQueue.Arn, !GetAtt ErrandQueue.Arn, !GetAtt LobbyQueue.Arn, !GetAtt AlertQueue.Arn] }

  OriginParameterPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: ssm:GetParameter
            Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/conquest/${AWS::StackName}/origin

  SecretParametersPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: ssm:GetParameter
            Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/conquest/${AWS::StackName}/*

  EmailPolicy:
    Type: AWS::IAM::ManagedPolicy
    Condition: HasMail
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [ses:SendEmail, ses:SendRawEmail]
            Resource:
              - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:identity/*
              - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:configuration-set/${MailConfiguration}
            Condition: { StringEquals: { "ses:FromAddress": !Ref MailFrom } }

  # ---- Functions. infra/stack.mk builds each with what it Requires beyond the layer, at the locked versions. ----

  Layer:
    Type: AWS::Serverless::LayerVersion
    Metadata:
      BuildMethod: makefile
      BuildArchitecture: arm64
      ContextPath: .
      WorkingDirectory: .
      Requires: [conquest, conquest_site, aws-lambda-powertools, boto3, cachetools, jinja2, pydantic, pynamodb, tzdata]
    Properties:
      ContentUri: shared
      CompatibleArchitectures: [arm64]
      CompatibleRuntimes: [python3.13]
      RetentionPolicy: Delete

  Api:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
      ContextPath: .
      WorkingDirectory: .
      Requires: [cryptography, disarm, email-validator, openskill, resvg-py, segno]
    Properties:
      Handler: conquest_functions.api.handler
      Policies:
        - !Ref AllItemsPolicy
        - !Ref ListingIndexPolicy
        - !Ref WarPublishingPolicy
        - !Ref WebsocketBroadcastPolicy
        - !Ref SecretParametersPolicy
        - !If [HasMail, !Ref EmailPolicy, !Ref AWS::NoValue]
        - !Ref AccountJobsPolicy
        - Statement:
            - { Effect: Allow, Action: sqs:SendMessage, Resource: !GetAtt ErrandQueue.Arn }
      Events:
        AnyRoute:
          Type: HttpApi
          Properties: { ApiId: !Ref HttpApi, Method: ANY, Path: "/api/{proxy+}" }

  OrdersApi:
    Type: AWS::Serverless::Function
    Metadata: { BuildMethod: makefile, ContextPath: ., WorkingDirectory: . }
    Properties:
      Handler: conquest_functions.orders_api.handler
      Policies:
        - !Ref OriginParameterPolicy
        - Statement:
            - Effect: Allow
              Action: dynamodb:GetItem
              Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
              Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [WAR#*, PLAYER#*] } }
            - Effect: Allow
              Action: dynamodb:UpdateItem
              Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
              Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [WAR#*] } }
      Events:
        Submit:
          Type: HttpApi
          Properties: { ApiId: !Ref HttpApi, Method: POST, Path: "/api/wars/{war_id}/orders" }

  # The stream's only consumer: its records carry only keys, so a second one would be invoked for every write too.
  Resolver:
    Type: AWS::Serverless::Function
    Metadata: { BuildMethod: makefile, ContextPath: ., WorkingDirectory: ., Requires: [openskill] }
    Properties:
      Handler: conquest_functions.resolver.handler
      MemorySize: 1769 # One whole core, for the bots.
      Timeout: 60
      Policies:
        - !Ref StreamReadPolicy
        - !Ref TurnResolutionPolicy
        - !Ref NewsItemsPolicy
        - !Ref WarPublishingPolicy
        - !Ref WarSideEffectsPolicy
        - !Ref ListingIndexPolicy
        - !Ref WebsocketBroadcastPolicy
        - !Ref OriginParameterPolicy

  DeadlineWorker:
    Type: AWS::Serverless::Function
    Metadata: { BuildMethod: makefile, ContextPath: ., WorkingDirectory: ., Requires: [openskill] }
    Properties:
      Handler: conquest_functions.deadline_worker.handler
      RecursiveLoop: Allow # Each timeout queues the next, and Lambda would stop the chain after 16 invocations.
      MemorySize: 1769
      Timeout: 60
      Policies:
        - SQSPollerPolicy: { QueueName: !GetAtt DeadlineQueue.QueueName }
        - SQSPollerPolicy: { QueueName: !GetAtt DueQueue.QueueName }
        - !Ref TurnResolutionPolicy
        - !Ref NewsItemsPolicy
        - !Ref WarPublishingPolicy
        - Statement: # For a tournament's due time, and to delete a club with its tournaments and reports.
            - Effect: Allow
              Action: [dynamodb:UpdateItem, dynamodb:DeleteItem]
              Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
              Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [CLUB#*, TOURNAMENT#*, TALKER#*] } }
        - !Ref WarSideEffectsPolicy
        - !Ref ListingIndexPolicy
        - !Ref WebsocketBroadcastPolicy
        - !Ref OriginParameterPolicy

  Sweeper:
    Type: AWS::Serverless::Function
    DependsOn: SiteSetup # No schedule runs before the site is published.
    Metadata: { BuildMethod: makefile, ContextPath: ., WorkingDirectory: . }
    Properties:
      Handler: conquest_functions.sweeper.handler
      Timeout: 55
      EventInvokeConfig:
        MaximumRetryAttempts: 0 # The next sweep is the retry.
        DestinationConfig: { OnFailure: { Type: SQS, Destination: !GetAtt DeadLetters.Arn } }
      Policies:
        - Statement:
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !Sub
                - ${Arn}/index/due
                - Arn: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
            # On AWS, SendMessage* is SendMessage alone, which covers batches. ministack asks for SendMessageBatch.
            - { Effect: Allow, Action: sqs:SendMessage*, Resource: [!GetAtt DueQueue.Arn, !GetAtt HistoryQueue.Arn, !GetAtt LobbyQueue.Arn] }
      Events:
        EveryMinute:
          Type: ScheduleV2
          # With SAM's own name for a schedule, a second stack in the account could not be deployed.
          Properties: { ScheduleExpression: rate(1 minute), OmitName: true }

  WarSetupWorker:
    Type: AWS::Serverless::Function
    Metadata: { BuildMethod: makefile, ContextPath: ., WorkingDirectory: ., Requires: [numpy, openskill, shapely] }
    Properties:
      Handler: conquest_functions.war_setup_worker.handler
      MemorySize: 1769
      Timeout: 60
      Policies:
        - SQSPollerPolicy: { QueueName: !GetAtt SetupQueue.QueueName }
        - !Ref NewsItemsPolicy
        - !Ref WarPublishingPolicy
        - !Ref WebsocketBroadcastPolicy
        - !Ref OriginParameterPolicy
        - Statement:
            - Effect: Allow
              Action: dynamodb:PutItem
              Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
              Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [WAR#*] } }
            - Effect: Allow
              Action: dynamodb:BatchGetItem
              Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
              Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [PLAYER#*, WAR#*] } }
            - { Effect: Allow, Action: [s3:GetObject, s3:PutObject], Resource: !Sub "${SiteBucket.Arn}/players/*" }
            - { Effect: Allow, Action: sqs:SendMessage, Resource: !GetAtt DeadlineQueue.Arn }

  LobbyPublisher:
    Type: AWS::Serverless::Function
    Metadata: { BuildMethod: makefile, ContextPath: ., WorkingDirectory: . }
    Properties:
      Handler: conquest_functions.lobby_publisher.handler
      Policies:
        - SQSPollerPolicy: { QueueName: !GetAtt LobbyQueue.QueueName }
        - !Ref OriginParameterPolicy
        - !Ref NewsItemsPolicy
        - !Ref ListingIndexPolicy
        - !Ref WebsocketBroadcastPolicy
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:Query, dynamodb:PutItem]
              Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
              Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [SEASONS] } }
            - Effect: Allow
              Action: dynamodb:BatchGetItem
              Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
              Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [PLAYER#*] } }
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource:
                - !Sub ${SiteBucket.Arn}/index.html
                - !Sub ${SiteBucket.Arn}/lobby.json
                - !Sub ${SiteBucket.Arn}/seasons/*
            - { Effect: Allow, Action: s3:ListBucket, Resource: !GetAtt SiteBucket.Arn }

  Notifier:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
      ContextPath: .
      WorkingDirectory: .
      Requires: [disarm, email-validator, pywebpush]
    Properties:
      Handler: conquest_functions.notifier.handler
      MemorySize: 512 # It mostly waits for DynamoDB and the push services.
      RecursiveLoop: Allow # It defers alerts during quiet hours by queueing messages to itself.
      Timeout: 60
      Policies:
        - SQSPollerPolicy: { QueueName: !GetAtt AlertQueue.QueueName }
        - !Ref SecretParametersPolicy
        - !If [HasMail, !Ref EmailPolicy, !Ref AWS::NoValue]
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:Query]
              Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
              Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [WATCH#*, CLUB#*, ADDRESS#*, TALKER#*] } }
            - Effect: Allow
              Action: dynamodb:BatchGetItem
              Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
              Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [WAR#*] } }
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
              Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [WAR#*, CLUB#*, PLAYER#*, ALERTS#*] } }
            - { Effect: Allow, Action: sqs:SendMessage, Resource: !GetAtt AlertQueue.Arn }

  AccountWorker:
    Type: AWS::Serverless::Function
    Metadata: { BuildMethod: makefile, ContextPath: ., WorkingDirectory: ., Requires: [cryptography, disarm] }
    Properties:
      Handler: conquest_functions.account_worker.handler
      Tags: { priority: background } # The local runtime runs it at a lower priority than live turns.
      Timeout: 300
      Policies:
        - SQSPollerPolicy: { QueueName: !GetAtt ErrandQueue.QueueName }
        - !Ref AllItemsPolicy
        - !Ref ListingIndexPolicy
        - !Ref WarPublishingPolicy
        - !Ref WebsocketBroadcastPolicy
        - !Ref OriginParameterPolicy
        - !Ref AccountJobsPolicy

  HistoryWorker:
    Type: AWS::Serverless::Function
    Metadata: { BuildMethod: makefile, ContextPath: ., WorkingDirectory: . }
    Properties:
      Handler: conquest_functions.history_worker.handler
      RecursiveLoop: Allow # Each batch queues the next, and Lambda would stop the chain after 16 invocations.
      MemorySize: 1769
      Timeout: 120
      Tags: { priority: background }
      Policies:
        - SQSPollerPolicy: { QueueName: !GetAtt HistoryQueue.QueueName }
        - !Ref WarPublishingPolicy
        - !Ref OriginParameterPolicy
        - !Ref ListingIndexPolicy
        - Statement: # To compact a finished war, and to delete a closed table with its chat.
            - Effect: Allow
              Action: [dynamodb:Query, dynamodb:DeleteItem]
              Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
              Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [WAR#*, TALKER#*] } }
            - { Effect: Allow, Action: s3:DeleteObject, Resource: !Sub "${SiteBucket.Arn}/wars/*" }

  # CloudFront's second origin for a war's files.
  ArchiveApi:
    Type: AWS::Serverless::Function
    Metadata: { BuildMethod: makefile, ContextPath: ., WorkingDirectory: . }
    Properties:
      Handler: conquest_functions.archive_api.handler
      Policies:
        - !Ref OriginParameterPolicy
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:Query]
              Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
              Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [WAR#*] } }
            - { Effect: Allow, Action: s3:GetObject, Resource: !Sub "${SiteBucket.Arn}/wars/*" }
            - { Effect: Allow, Action: s3:ListBucket, Resource: !GetAtt SiteBucket.Arn }
      Events:
        WarFile:
          Type: HttpApi
          Properties: { ApiId: !Ref HttpApi, Method: ANY, Path: "/wars/{proxy+}" }

  WebsocketApi:
    Type: AWS::Serverless::Function
    Metadata: { BuildMethod: makefile, ContextPath: ., WorkingDirectory: . }
    Properties:
      Handler: conquest_functions.websocket_api.handler
      MemorySize: 512 # It mostly waits for DynamoDB, and waiting is billed by memory.
      Policies:
        - !Ref OriginParameterPolicy
        - Statement:
            - Effect: Allow
              Action: execute-api:ManageConnections
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/ws/POST/@connections/*
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:Query]
              Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
              Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [TALKER#*] } }
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
              Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [ALERTS#*] } }
            - Effect: Allow
              Action: dynamodb:GetItem
              Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
              Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [PLAYER#*] } }
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !If [IsRestored, !Select [0, !Split [/stream/, !Ref RestoredTableStreamArn]], !GetAtt Table.Arn]
              Condition: { ForAllValues:StringLike: { dynamodb:LeadingKeys: [SOCKET#*, WATCH#*] } }

  NewsIngest:
    Type: AWS::Serverless::Function
    DependsOn: SiteSetup
    Metadata:
      BuildMethod: makefile
      ContextPath: .
      WorkingDirectory: .
      Requires: [conquest_news_data, feedparser, httpx, numpy, pydantic-settings, python-dateutil, shapely]
    Properties:
      Handler: conquest_functions.news_ingest.handler
      Timeout: 300
      EventInvokeConfig:
        MaximumRetryAttempts: 1
        DestinationConfig: { OnFailure: { Type: SQS, Destination: !GetAtt DeadLetters.Arn } }
      Environment:
        Variables: { NEWS_FEEDS: !Ref NewsFeeds }
      Policies:
        - !Ref NewsItemsPolicy
        - !Ref DailyJobPolicy
      Events:
        EveryQuarterHour:
          Type: ScheduleV2
          Properties: { ScheduleExpression: rate(15 minutes), OmitName: true }

  NewsDaily:
    Type: AWS::Serverless::Function
    DependsOn: SiteSetup
    Metadata: { BuildMethod: makefile, ContextPath: ., WorkingDirectory: ., Requires: [conquest_news_data, numpy, shapely] }
    Properties:
      Handler: conquest_functions.news_daily.handler
      MemorySize: 1769
      Timeout: 300
      EventInvokeConfig:
        MaximumRetryAttempts: 2
        DestinationConfig: { OnFailure: { Type: SQS, Destination: !GetAtt DeadLetters.Arn } }
      Policies:
        - !Ref NewsItemsPolicy
        - !Ref DailyJobPolicy
      Events:
        Midnight:
          Type: ScheduleV2
          Properties:
            ScheduleExpression: cron(0 0 * * ? *)
            ScheduleExpressionTimezone: !Ref TimeZone
            OmitName: true

  # This function has no trigger: an operator invokes it.
  Admin:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
      ContextPath: .
      WorkingDirectory: .
      Requires: [conquest_news_data, disarm, numpy, openskill, shapely]
    Properties:
      Handler: conquest_functions.admin.handler
      Tags: { priority: background }
      MemorySize: 1769
      Timeout: 900
      Policies:
        - !Ref AllItemsPolicy
        - !Ref ListingIndexPolicy
        - !Ref RepublishPolicy
        - !Ref WebsocketBroadcastPolicy
        - !Ref OriginParameterPolicy

  AdminWorker:
    Type: AWS::Serverless::Function
    Metadata: { BuildMethod: makefile, ContextPath: ., WorkingDirectory: ., Requires: [openskill] }
    Properties:
      Handler: conquest_functions.admin_worker.handler
      RecursiveLoop: Allow # Each batch queues the next, and Lambda would stop the chain after 16 invocations.
      Tags: { priority: background }
      MemorySize: 1769
      Timeout: 150
      Policies:
        - SQSPollerPolicy: { QueueName: !GetAtt AdminQueue.QueueName }
        - !Ref AllItemsPolicy
        - !Ref ListingIndexPolicy
        - !Ref RepublishPolicy
        - !Ref WebsocketBroadcastPolicy
        - !Ref OriginParameterPolicy

  Bootstrap:
    Type: AWS::Serverless::Function
    Metadata: { BuildMethod: makefile, ContextPath: ., WorkingDirectory: ., Requires: [conquest_news_data, cryptography, numpy, openskill, shapely] }
    Properties:
      Handler: conquest_functions.bootstrap.handler
      MemorySize: 1769
      Timeout: 600
      Policies:
        - !Ref AllItemsPolicy
        - !Ref ListingIndexPolicy
        - !Ref RepublishPolicy
        - !Ref WebsocketBroadcastPolicy
        - !Ref OriginParameterPolicy
        - Statement:
            - Effect: Allow
              Action: ssm:PutParameter
              Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/conquest/${AWS::StackName}/*
            - { Effect: Allow, Action: cloudformation:DescribeStacks, Resource: !Ref AWS::StackId }

  # Runs again whenever a property changes. The layer holds the site, so a new site is a new layer version.
  SiteSetup:
    Type: Custom::Bootstrap
    Properties:
      ServiceToken: !GetAtt Bootstrap.Arn
      ServiceTimeout: 660
      Layer: !Ref Layer
      Origin: !If [HasDomain, !Sub "https://${DomainName}", !GetAtt SiteOrigin.Value]
      TimeZone: !Ref TimeZone
      RestoredTable: !Ref RestoredTableStreamArn

  # ---- Triggers. Written out because SAM's event shorthand grants every stream and queue in the account. ----

  ResolverOnStream:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref Resolver
      EventSourceArn: !If [IsRestored, !Ref RestoredTableStreamArn, !GetAtt Table.StreamArn]
      FilterCriteria: { Filters: [Pattern: '{"dynamodb": {"Keys": {"sk": {"S": ["HEAD"]}}}}'] }
      StartingPosition: TRIM_HORIZON
      BatchSize: 10
      ParallelizationFactor: 10
      MaximumRetryAttempts: 3
      BisectBatchOnFunctionError: true
      FunctionResponseTypes: [ReportBatchItemFailures]
      DestinationConfig: { OnFailure: { Destination: !GetAtt DeadLetters.Arn } }

  DeadlineWorkerOnDeadlines:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref DeadlineWorker
      EventSourceArn: !GetAtt DeadlineQueue.Arn
      BatchSize: 1
      FunctionResponseTypes: [ReportBatchItemFailures]

  DeadlineWorkerOnDueWars:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref DeadlineWorker
      EventSourceArn: !GetAtt DueQueue.Arn
      BatchSize: 1
      # At midnight every live war is in this queue, and must not take the concurrency that requests need.
      ScalingConfig: { MaximumConcurrency: !Ref DueConcurrency }
      FunctionResponseTypes: [ReportBatchItemFailures]

  WarSetupWorkerOnQueue:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref WarSetupWorker
      EventSourceArn: !GetAtt SetupQueue.Arn
      BatchSize: 1
      FunctionResponseTypes: [ReportBatchItemFailures]

  LobbyPublisherOnQueue:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref LobbyPublisher
      EventSourceArn: !GetAtt LobbyQueue.Arn
      BatchSize: 10 # The most without a batching window, with which Lambda may wait 20 s on a quiet queue.
      FunctionResponseTypes: [ReportBatchItemFailures]
      ScalingConfig: { MaximumConcurrency: 2 } # Lambda's minimum.

  AccountWorkerOnQueue:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref AccountWorker
      EventSourceArn: !GetAtt ErrandQueue.Arn
      BatchSize: 1
      # Each war that an account job changes adds a stream record, which would delay live turns.
      ScalingConfig: { MaximumConcurrency: 2 }

  HistoryWorkerOnQueue:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref HistoryWorker
      EventSourceArn: !GetAtt HistoryQueue.Arn
      BatchSize: 1
      FunctionResponseTypes: [ReportBatchItemFailures]
      ScalingConfig: { MaximumConcurrency: 2 }

  # A job runs one batch at a time, so this needs no concurrency limit.
  AdminWorkerOnQueue:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref AdminWorker
      EventSourceArn: !GetAtt AdminQueue.Arn
      BatchSize: 1

  NotifierOnQueue:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref Notifier
      EventSourceArn: !GetAtt AlertQueue.Arn
      BatchSize: 5
      FunctionResponseTypes: [ReportBatchItemFailures]

  # ---- The two APIs ----

  HttpApi:
    Type: AWS::Serverless::HttpApi
    Properties:
      DefaultRouteSettings: { ThrottlingRateLimit: 500, ThrottlingBurstLimit: 1000 }

  SocketApi:
    Type: AWS::ApiGatewayV2::Api
    Properties:
      Name: !Sub ${AWS::StackName}-sockets
      ProtocolType: WEBSOCKET
      RouteSelectionExpression: $request.body.action

  SocketIntegration:
    Type: AWS::ApiGatewayV2::Integration
    Properties:
      ApiId: !Ref SocketApi
      IntegrationType: AWS_PROXY
      IntegrationUri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${WebsocketApi.Arn}/invocations

  SocketConnect:
    Type: AWS::ApiGatewayV2::Route
    Properties: { ApiId: !Ref SocketApi, RouteKey: $connect, Target: !Sub "integrations/${SocketIntegration}" }

  SocketDisconnect:
    Type: AWS::ApiGatewayV2::Route
    Properties: { ApiId: !Ref SocketApi, RouteKey: $disconnect, Target: !Sub "integrations/${SocketIntegration}" }

  SocketMessage:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref SocketApi
      RouteKey: $default
      Target: !Sub integrations/${SocketIntegration}

  # The stage's name is the socket's path.
  SocketStage:
    Type: AWS::ApiGatewayV2::Stage
    DependsOn: [SocketConnect, SocketDisconnect, SocketMessage]
    Properties:
      ApiId: !Ref SocketApi
      StageName: ws
      AutoDeploy: true
      DefaultRouteSettings: { ThrottlingRateLimit: 500, ThrottlingBurstLimit: 1000 }

  SocketPermission:
    Type: AWS::Lambda::Permission
    Properties:
      FunctionName: !Ref WebsocketApi
      Action: lambda:InvokeFunction
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/*

  # ---- CloudFront. Its names are global, so they carry the region. ----

  Distribution:
    Type: AWS::CloudFront::Distribution
    Metadata: # CertificateArn is empty only without DomainName, when it is not used.
      cfn-lint: { config: { ignore_checks: [W1030] } }
    Properties:
      DistributionConfig:
        Enabled: true
        Comment: !Ref AWS::StackName
        HttpVersion: http2and3
        IPV6Enabled: true
        Aliases: !If [HasDomain, [!Ref DomainName], !Ref AWS::NoValue]
        ViewerCertificate: !If
          - HasDomain
          - { AcmCertificateArn: !Ref CertificateArn, SslSupportMethod: sni-only, MinimumProtocolVersion: TLSv1.2_2021 }
          - { CloudFrontDefaultCertificate: true }
        Origins:
          - Id: files
            DomainName: !GetAtt SiteBucket.RegionalDomainName
            OriginAccessControlId: !Ref BucketAccess
            S3OriginConfig: { OriginAccessIdentity: "" }
          - Id: api
            DomainName: !Sub ${HttpApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}
            CustomOriginConfig: { OriginProtocolPolicy: https-only, OriginSSLProtocols: [TLSv1.2] }
            OriginCustomHeaders:
              - { HeaderName: x-origin-secret, HeaderValue: !Sub "{{resolve:secretsmanager:${OriginSecret}}}" }
          - Id: sockets
            DomainName: !Sub ${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}
            CustomOriginConfig: { OriginProtocolPolicy: https-only, OriginSSLProtocols: [TLSv1.2] }
            OriginCustomHeaders:
              - { HeaderName: x-origin-secret, HeaderValue: !Sub "{{resolve:secretsmanager:${OriginSecret}}}" }
        # The bucket answers 403 for a file that compaction deleted, and ArchiveApi then renders it.
        OriginGroups:
          Quantity: 1
          Items:
            - Id: war-files
              FailoverCriteria: { StatusCodes: { Quantity: 1, Items: [403] } }
              Members: { Quantity: 2, Items: [{ OriginId: files }, { OriginId: api }] }
        DefaultCacheBehavior:
          TargetOriginId: files
          ViewerProtocolPolicy: redirect-to-https
          Compress: true
          CachePolicyId: !Ref FileCaching
          ResponseHeadersPolicyId: !Ref SecurityHeaders
          FunctionAssociations:
            - { EventType: viewer-request, FunctionARN: !GetAtt IndexRewrite.FunctionARN }
        CacheBehaviors:
          - PathPattern: /api/wars/*/board.png
            TargetOriginId: api
            ViewerProtocolPolicy: https-only
            CachePolicyId: !Ref BoardImageCaching
            OriginRequestPolicyId: b689b0a8-53d0-40ab-baf2-68738e2966ac # AllViewerExceptHostHeader
            ResponseHeadersPolicyId: !Ref SecurityHeaders
          - PathPattern: /api/*
            TargetOriginId: api
            ViewerProtocolPolicy: https-only
            AllowedMethods: [GET, HEAD, OPTIONS, PUT, PATCH, POST, DELETE]
            CachePolicyId: 4135ea2d-6df8-44a3-9df3-4b5a84be39ad # CachingDisabled
            OriginRequestPolicyId: b689b0a8-53d0-40ab-baf2-68738e2966ac # AllViewerExceptHostHeader
            ResponseHeadersPolicyId: !Ref SecurityHeaders
          - PathPattern: /wars/*
            TargetOriginId: war-files
            ViewerProtocolPolicy: redirect-to-https
            Compress: true
            CachePolicyId: !Ref FileCaching
            ResponseHeadersPolicyId: !Ref SecurityHeaders
            FunctionAssociations:
              - { EventType: viewer-request, FunctionARN: !GetAtt IndexRewrite.FunctionARN }
          - PathPattern: /ws
            TargetOriginId: sockets
            ViewerProtocolPolicy: https-only
            CachePolicyId: 4135ea2d-6df8-44a3-9df3-4b5a84be39ad
            OriginRequestPolicyId: b689b0a8-53d0-40ab-baf2-68738e2966ac
        # CloudFront may not list the bucket, so a missing file is a 403. This replaces a 403 from the API too.
        CustomErrorResponses:
          - { ErrorCode: 403, ResponseCode: 404, ResponsePagePath: /404.html, ErrorCachingMinTTL: 0 }
          - { ErrorCode: 404, ErrorCachingMinTTL: 0 }

  IndexRewrite:
    Type: AWS::CloudFront::Function
    Properties:
      Name: !Sub ${AWS::StackName}-${AWS::Region}-index
      AutoPublish: true
      FunctionConfig: { Runtime: cloudfront-js-2.0, Comment: Serves a directory's index.html }
      FunctionCode: |
        function handler(event) {
          const request = event.request;
          if (request.uri.endsWith("/")) request.uri += "index.html";
          else if (!request.uri.split("/").pop().includes(".")) request.uri += "/index.html";
          return request;
        }

  # Each object's Cache-Control header sets its TTL.
  FileCaching:
    Type: AWS::CloudFront::CachePolicy
    Properties:
      CachePolicyConfig:
        Name: !Sub ${AWS::StackName}-${AWS::Region}-files
        MinTTL: 0
        DefaultTTL: 0
        MaxTTL: 31536000
        ParametersInCacheKeyAndForwardedToOrigin:
          EnableAcceptEncodingGzip: true
          EnableAcceptEncodingBrotli: true
          CookiesConfig: { CookieBehavior: none }
          HeadersConfig: { HeaderBehavior: none }
          QueryStringsConfig: { QueryStringBehavior: none }

  # A board's picture is the same for every caller, and its Cache-Control header sets its TTL.
  BoardImageCaching:
    Type: AWS::CloudFront::CachePolicy
    Properties:
      CachePolicyConfig:
        Name: !Sub ${AWS::StackName}-${AWS::Region}-boards
        MinTTL: 0
        DefaultTTL: 0
        MaxTTL: 86400
        ParametersInCacheKeyAndForwardedToOrigin:
          EnableAcceptEncodingGzip: false
          CookiesConfig: { CookieBehavior: none }
          HeadersConfig: { HeaderBehavior: none }
          QueryStringsConfig: { QueryStringBehavior: whitelist, QueryStrings: [number, size, theme] }

  SecurityHeaders:
    Type: AWS::CloudFront::ResponseHeadersPolicy
    Properties:
      ResponseHeadersPolicyConfig:
        Name: !Sub ${AWS::StackName}-${AWS::Region}-headers
        SecurityHeadersConfig:
          ContentSecurityPolicy:
            Override: true
            ContentSecurityPolicy: >-
              default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none';
              form-action 'self'; frame-ancestors 'none'
          ContentTypeOptions: { Override: true }
          FrameOptions: { Override: true, FrameOption: DENY }
          # A war's URL lets anyone watch, so it must not be sent as the Referer of a headline link.
          ReferrerPolicy: { Override: true, ReferrerPolicy: same-origin }
          StrictTransportSecurity: { Override: true, AccessControlMaxAgeSec: 31536000 }
        CustomHeadersConfig:
          Items:
            - { Override: true, Header: Permissions-Policy, Value: "camera=(), microphone=(), geolocation=()" }
            - { Override: true, Header: Cross-Origin-Resource-Policy, Value: same-origin }

  BucketAccess:
    Type: AWS::CloudFront::OriginAccessControl
    Properties:
      OriginAccessControlConfig:
        Name: !Sub ${AWS::StackName}-${AWS::Region}
        OriginAccessControlOriginType: s3
        SigningBehavior: always
        SigningProtocol: sigv4

  BucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref SiteBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: { Service: cloudfront.amazonaws.com }
            Action: s3:GetObject
            Resource: !Sub ${SiteBucket.Arn}/*
            Condition:
              StringEquals:
                AWS:SourceArn: !Sub arn:${AWS::Partition}:cloudfront::${AWS::AccountId}:distribution/${Distribution}

  # ---- Mail. SES's bounce and complaint events are delivered unmodified to the notifier's queue. ----

  MailConfiguration:
    Type: AWS::SES::ConfigurationSet
    Condition: HasMail
    Properties:
      SuppressionOptions: { SuppressedReasons: [BOUNCE, COMPLAINT] }

  MailEvents:
    Type: AWS::SNS::Topic
    Condition: HasMail

  MailEventsFromSes:
    Type: AWS::SNS::TopicPolicy
    Condition: HasMail
    Properties:
      Topics: [!Ref MailEvents]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: { Service: ses.amazonaws.com }
            Action: sns:Publish
            Resource: !Ref MailEvents
            Condition: { StringEquals: { "AWS:SourceAccount": !Ref AWS::AccountId } }

  MailEventDestination:
    Type: AWS::SES::ConfigurationSetEventDestination
    Condition: HasMail
    DependsOn: MailEventsFromSes
    Properties:
      ConfigurationSetName: !Ref MailConfiguration
      EventDestination:
        Enabled: true
        MatchingEventTypes: [bounce, complaint]
        SnsDestination: { TopicARN: !Ref MailEvents }

  MailEventsToQueue:
    Type: AWS::SNS::Subscription
    Condition: HasMail
    Properties: { TopicArn: !Ref MailEvents, Protocol: sqs, Endpoint: !GetAtt AlertQueue.Arn, RawMessageDelivery: true }

  AlertQueuePolicy:
    Type: AWS::SQS::QueuePolicy
    Condition: HasMail
    Properties:
      Queues: [!Ref AlertQueue]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: { Service: sns.amazonaws.com }
            Action: sqs:SendMessage
            Resource: !GetAtt AlertQueue.Arn
            Condition: { ArnEquals: { "aws:SourceArn": !Ref MailEvents } }

  # ---- Monitoring. The runbook has an entry for each alarm. ----

  Alarms:
    Type: AWS::SNS::Topic
    Properties:
      Subscription: !If [HasAlarmEmail, [{ Protocol: email, Endpoint: !Ref AlarmEmail }], !Ref AWS::NoValue]

  TurnDelayAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Turns are taking over ten seconds to resolve
      Namespace: Conquest
      MetricName: TurnDelay
      Dimensions: [{ Name: service, Value: !Ref AWS::StackName }]
      ExtendedStatistic: p95
      Period: 300
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 10000
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  StuckWarsAlarm:
    Type: AWS::CloudWatch::Alarm
    DependsOn: Sweeper
    Properties:
      AlarmDescription: A war is five minutes overdue, or the sweep has stopped
      Namespace: Conquest
      MetricName: StuckWars
      Dimensions: [{ Name: service, Value: !Ref AWS::StackName }]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: breaching
      AlarmActions: [!Ref Alarms]

  StaleNewsAlarm:
    Type: AWS::CloudWatch::Alarm
    DependsOn: NewsIngest
    Properties:
      AlarmDescription: The newest story is over three hours old, or ingestion has stopped
      Namespace: Conquest
      MetricName: NewsAgeSeconds
      Dimensions: [{ Name: service, Value: !Ref AWS::StackName }]
      Statistic: Minimum
      Period: 3600
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 10800
      TreatMissingData: breaching
      AlarmActions: [!Ref Alarms]

  DeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A job, stream record or schedule failed every time it was tried
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{ Name: QueueName, Value: !GetAtt DeadLetters.QueueName }]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  # Also counts failures that a handler catches and reports, which Lambda's Errors metric omits.
  LoggedErrors:
    Type: AWS::Logs::MetricFilter
    Properties:
      LogGroupName: !Ref Logs
      FilterPattern: '{ $.level = "ERROR" || ($.type = "platform.report" && $.record.status != "success") || $.log_level = "ERROR" }'
      MetricTransformations:
        - { MetricNamespace: !Sub "Conquest/${AWS::StackName}", MetricName: Errors, MetricValue: "1" }

  ErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Functions are failing or timing out
      Namespace: !Sub Conquest/${AWS::StackName}
      MetricName: Errors
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 4
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  IsolatedFailuresAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A bot, a narrator or a side effect failed, and play continued without it
      Namespace: Conquest
      MetricName: IsolatedFailures
      Dimensions: [{ Name: service, Value: !Ref AWS::StackName }]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  ApiErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Players are getting server errors, which is also how throttled functions show
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions: [{ Name: ApiId, Value: !Ref HttpApi }]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 4
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  ResolverLagAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The resolver is a minute behind the stream
      Namespace: AWS/Lambda
      MetricName: IteratorAge
      Dimensions: [{ Name: FunctionName, Value: !Ref Resolver }]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 60000
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  # Lambda does not detect a loop that passes through DynamoDB.
  InvocationLoopAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The resolver is running so often that it may be triggering itself
      Namespace: AWS/Lambda
      MetricName: Invocations
      Dimensions: [{ Name: FunctionName, Value: !Ref Resolver }]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: 3000
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  BouncesAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasMail
    Properties:
      AlarmDescription: Mail bounces are nearing the 5% at which SES reviews the account
      Namespace: AWS/SES
      MetricName: Reputation.BounceRate
      Statistic: Maximum
      Period: 3600
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0.04
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  ComplaintsAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasMail
    Properties:
      AlarmDescription: Complaints about mail are nearing SES's limit of 0.1%
      Namespace: AWS/SES
      MetricName: Reputation.ComplaintRate
      Statistic: Maximum
      Period: 3600
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0.0008
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  Dashboard:
    Type: AWS::CloudWatch::Dashboard
    Properties:
      DashboardName: !Sub ${AWS::StackName}-${AWS::Region}
      DashboardBody: !Sub |
        {"widgets": [
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Turn delay, 95th percentile", "region": "${AWS::Region}", "stat": "p95", "metrics": [
              ["Conquest", "TurnDelay", "service", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Turns closed by a report", "region": "${AWS::Region}", "stat": "SampleCount", "metrics": [
              ["Conquest", "TurnDelay", "service", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Stuck wars", "region": "${AWS::Region}", "stat": "Maximum", "metrics": [
              ["Conquest", "StuckWars", "service", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Errors", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
              ["Conquest/${AWS::StackName}", "Errors"],
              ["AWS/ApiGateway", "5xx", "ApiId", "${HttpApi}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Throttled functions, in the whole account", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
              ["AWS/Lambda", "Throttles"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Dead letters", "region": "${AWS::Region}", "stat": "Maximum", "metrics": [
              ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${DeadLetters.QueueName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Stream lag", "region": "${AWS::Region}", "stat": "Maximum", "metrics": [
              ["AWS/Lambda", "IteratorAge", "FunctionName", "${Resolver}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Age of the news", "region": "${AWS::Region}", "stat": "Minimum", "metrics": [
              ["Conquest", "NewsAgeSeconds", "service", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Invocations, which determine the cost", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
              ["AWS/Lambda", "Invocations", "FunctionName", "${Api}"],
              ["AWS/Lambda", "Invocations", "FunctionName", "${OrdersApi}"],
              ["AWS/Lambda", "Invocations", "FunctionName", "${Resolver}"],
              ["AWS/Lambda", "Invocations", "FunctionName", "${DeadlineWorker}"],
              ["AWS/Lambda", "Invocations", "FunctionName", "${WebsocketApi}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {
            "title": "Mail bounces and complaints", "region": "${AWS::Region}", "stat": "Maximum", "metrics": [
              ["AWS/SES", "Reputation.BounceRate"],
              ["AWS/SES", "Reputation.ComplaintRate"]]}}
        ]}

Outputs:
  SiteUrl:
    Value: !If [HasDomain, !Sub "https://${DomainName}", !GetAtt SiteOrigin.Value]
  DistributionDomain:
    Description: Where to point DomainName
    Value: !GetAtt Distribution.DomainName
  AdminFunction:
    Value: !Ref Admin
  ErrandQueueUrl:
    Value: !Ref ErrandQueue
  MonthlyBudget:
    Value: !Ref MonthlyBudget
  TableName:
    Value: !If [IsRestored, !Select [1, !Split [/, !Ref RestoredTableStreamArn]], !Ref Table]
